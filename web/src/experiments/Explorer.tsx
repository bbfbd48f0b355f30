// One sweep: its charts, its table, and the runs behind an entry.
import type { JSX } from "preact";
import { usePages } from "../controls/Pager";
import type { Assumption, Figure, Plan, Reading, Readings, SweepView } from "../engine/protocol";
import { formatNumber } from "../format";
import { Dependence } from "./Dependence";
import { FigureChart, SizedChart } from "./FigureChart";
import { COLUMNS_SHOWN, nameOf, ROWS_SHOWN, scatter } from "./plots";
import type { Runner } from "./runner";
import { view as chosenView, sheet, updateSheet, watchRun } from "./study";
import { FigureTable, Table, textAt } from "./Table";
import { useLive } from "./useLive";
import { ViewControls } from "./ViewControls";
import { FIRST_PLACE, type Place } from "./view";

const RUNS_SHOWN = 8;

interface Answers {
  main: Figure;
  beside: Figure;
  place: Place;
  runs: Readings;
}

async function ask({ keeper, plans }: Runner, view: SweepView, place: Place): Promise<Answers> {
  const measure = plans[0]?.headline.find((name) => name !== view.measure) as string;
  const [main, beside, runs] = await Promise.all([
    keeper.call("sweepFigure", { view }),
    keeper.call("sweepFigure", { view: { ...view, measure } }),
    keeper.call("sweepReadings", { view, ...place }),
  ]);
  return { main: main.body, beside: beside.body, place, runs: runs.body };
}

export function Explorer({ runner }: { runner: Runner }): JSX.Element {
  const [view, place] = [chosenView.value as SweepView, sheet.value?.place ?? FIRST_PLACE];
  const plan = runner.plans[0] as Plan;
  const answers = useLive(runner, () => ask(runner, view, place), [view, place]);
  const change = (changed: Partial<SweepView>): void =>
    updateSheet({
      view: { ...view, ...changed },
      place: "rows" in changed || "columns" in changed ? FIRST_PLACE : place,
    });
  return (
    <>
      <ViewControls plan={plan} view={view} onChange={change} />
      {answers?.runs.notices.map((notice) => (
        <p key={notice} class="warning">
          {notice}
        </p>
      ))}
      {answers && (
        <Figures
          {...answers}
          ranges={plan.ranges}
          onSelect={({ row, column }) => updateSheet({ place: { row, column } })}
        />
      )}
      {answers && <Runs {...answers} onOpen={({ run }) => watchRun(runner, run)} />}
    </>
  );
}

function Figures(props: Answers & { ranges: Assumption[]; onSelect(place: Place): void }): JSX.Element {
  const { main, beside, place, ranges, onSelect } = props;
  const [rows, rowPager] = usePages(main.rows.points.length, ROWS_SHOWN, "rows");
  const [columns, columnPager] = usePages(main.columns.points.length, COLUMNS_SHOWN, "series");
  const shown = { rows, columns };
  return (
    <>
      {columnPager}
      <div class="cards">
        <FigureChart figure={main} shown={shown} onSelect={onSelect} />
        <FigureChart figure={beside} shown={shown} onSelect={onSelect} />
      </div>
      {main.influences && <Dependence figure={main} columns={columns} ranges={ranges} />}
      <FigureTable
        caption={`Upper: ${main.title}. Lower: ${beside.title}. Choose an entry to see its runs.`}
        figure={main}
        shown={shown}
        cell={(at) => (
          <button
            type="button"
            class="entry"
            aria-pressed={at.row === place.row && at.column === place.column}
            onClick={() => onSelect(at)}
          >
            {textAt(main, at)} <small>{textAt(beside, at)}</small>
          </button>
        )}
      />
      {rowPager}
    </>
  );
}

function Runs({ main, place, runs, onOpen }: Answers & { onOpen(run: Reading): void }): JSX.Element {
  const { readings, finished } = runs;
  const [shown, pager] = usePages(readings.length, RUNS_SHOWN, "runs");
  const mixed = readings.some(({ values }) => values !== readings[0]?.values);
  const name = nameOf(main, place);
  return (
    <section aria-labelledby="runs">
      <h3 id="runs">Runs{name && `: ${name}`}</h3>
      <p class="help">
        Click a run to watch it in the playground.
        {finished > readings.length &&
          ` Of ${formatNumber(finished)} runs, only the ${readings.length} most extreme are shown.`}
      </p>
      <div class="cards">
        <div class="card">
          <SizedChart label="each run, by seed" options={scatter(readings, main.scale, place.column, onOpen)} />
        </div>
        <div>
          <Table
            caption="Runs, lowest first"
            columns={["Run", main.scale, ...(mixed ? ["Settings"] : [])]}
            rows={shown
              .map((i) => readings[i] as Reading)
              .map((reading) => [
                <button key="open" type="button" class="link" onClick={() => onOpen(reading)}>
                  Seed {reading.seed}
                </button>,
                formatNumber(reading.value),
                ...(mixed ? [<small key="values">{reading.values}</small>] : []),
              ])}
          />
          {pager}
        </div>
      </div>
    </section>
  );
}
