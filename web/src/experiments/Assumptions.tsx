// A paper's claims under each set of the assumptions that it leaves open.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePages } from "../controls/Pager";
import type { Figure, Finding, Rerun, Variant } from "../engine/protocol";
import { FigureChart } from "./FigureChart";
import { whole } from "./plots";
import { chooseSweep } from "./study";
import { Table } from "./Table";
import { Choice } from "./ViewControls";

const SETS_SHOWN = 8;

interface Props {
  rerun: Rerun;
  sets: Variant[];
  onWatch(claim: number, set: number): void;
}

/** A claim's chart knows the sets only by number, and a dot's tooltip should say what its set is. */
function withSettings(chart: Figure, sets: Variant[]): Figure {
  const points = chart.rows.points.map((number, set) => `${number}: ${sets[set]?.label}`);
  return { ...chart, rows: { ...chart.rows, points } };
}

export function Assumptions(props: Props): JSX.Element {
  const { open, claims } = props.rerun;
  return (
    <>
      <h4>The claims under other assumptions</h4>
      {open && (
        <>
          <button type="button" class="link" onClick={() => chooseSweep(open.sweep)}>
            Explore these sets and their runs
          </button>
          <Table
            caption={`What the paper leaves open, sampled in ${props.sets.length} evenly spread sets`}
            columns={["Assumption", "Range"]}
            rows={open.assumptions.map(({ label, range }) => [label, range])}
          />
        </>
      )}
      <div class="cards">
        {claims.map(
          ({ claim, chart, watch, verdict }, i) =>
            chart && (
              <FigureChart
                key={claim}
                figure={withSettings(chart, props.sets)}
                shown={whole(chart)}
                onSelect={({ row }) => props.onWatch(i, row)}
              >
                <span data-verdict={verdict}>{verdict}</span>
                <small>Click a dot to watch that set beside the rival, at {watch?.label}.</small>
              </FigureChart>
            ),
        )}
      </div>
      <SetsTable {...props} />
    </>
  );
}

function SetsTable({ rerun: { claims }, sets, onWatch }: Props): JSX.Element {
  const [claim, setClaim] = useState(0);
  const [shown, pager] = usePages(sets.length, SETS_SHOWN, "sets");
  return (
    <details>
      <summary>Each set of assumptions, as a table</summary>
      <div class="choices">
        <Choice label="Claim" options={claims.map(({ claim }) => claim)} chosen={claim} onChoose={setClaim} />
      </div>
      <Table
        caption={`${claims[claim]?.claim}, in each set`}
        columns={["Set", "Figure", "Verdict", "Assumptions"]}
        rows={shown.map((set) => {
          const { label, claims: findings } = sets[set] as Variant;
          const { measured, verdict } = findings[claim] as Finding;
          return [
            claims[claim]?.watch ? (
              <button key="watch" type="button" class="link" onClick={() => onWatch(claim, set)}>
                Watch set {set + 1}
              </button>
            ) : (
              set + 1
            ),
            measured.text,
            <span key="verdict" data-verdict={verdict}>
              {verdict}
            </span>,
            <small key="label">{label}</small>,
          ];
        })}
      />
      {pager}
    </details>
  );
}
