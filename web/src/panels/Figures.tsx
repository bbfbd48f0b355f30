import type { JSX } from "preact";
import { RunCharts } from "../charts/RunCharts";
import type { Measure, PaneInfo } from "../engine/protocol";
import { formatNumber } from "../format";
import { model, moment, strategyLabel } from "../state/store";
import { useFit } from "./useFit";

function inWords({ value, unit }: Measure): string {
  if (value !== null && unit.startsWith("share")) return `${formatNumber(100 * value)}%`;
  return formatNumber(value) + (value !== null && unit === "s" ? " s" : "");
}

const measureOf = (pane: PaneInfo, name: string): Measure | undefined =>
  pane.measures.find((measure) => measure.name === name);

const isIdle = (pane: PaneInfo, name: string): boolean => pane.idle?.includes(name) === true;

export function Figures(): JSX.Element {
  const panes = moment.value?.panes ?? [];
  const gauges = model.value.gauges.filter(({ name }) => !panes.every((pane) => isIdle(pane, name)));
  return (
    <section class="figures" aria-label="Figures so far">
      {panes.length > 1 && <Outcome panes={panes} ended={moment.value?.ended === true} />}
      <div class="readings">
        <dl data-panes={panes.length} data-many={gauges.length > 6 || undefined}>
          {gauges.map(({ name }) => {
            const measures = panes.flatMap((pane) => measureOf(pane, name) ?? []);
            return (
              measures[0] && (
                <div key={name} data-measure={name}>
                  <dt>{measures[0].label}</dt>
                  {measures.map((measure, i) => (
                    <dd key={i} class={panes.length > 1 ? `series-${i}` : undefined}>
                      {panes.length > 1 && <span class="unseen">{strategyLabel(panes[i]?.strategy ?? "")}: </span>}
                      {inWords(measure)}
                    </dd>
                  ))}
                </div>
              )
            );
          })}
        </dl>
        {panes.length > 0 && <RunCharts panes={panes} />}
      </div>
    </section>
  );
}

/** Writes a lead as "mean hops (11.1 lower, 4.6×)". A small one is given as a share of the rival's figure. */
function margin(own: Measure, value: number, rival: number): string {
  const [gap, ratio] = [Math.abs(value - rival), Math.max(value, rival) / Math.min(value, rival)];
  const absolute = `${inWords({ ...own, value: gap })} ${value < rival ? "lower" : "higher"}`;
  const relative = ratio >= 2 ? `${formatNumber(ratio)}×` : `${formatNumber((100 * gap) / rival)}%`;
  return `${own.label.toLowerCase()} (${Number.isFinite(ratio) ? `${absolute}, ${relative}` : absolute})`;
}

function leads(pane: PaneInfo, other: PaneInfo): string[] {
  return model.value.gauges.flatMap(({ name, better }) => {
    const [own, rival] = [measureOf(pane, name), measureOf(other, name)?.value ?? null];
    if (!own || own.value === null || rival === null || isIdle(pane, name) || isIdle(other, name)) return [];
    return better * (own.value - rival) > 1e-9 * Math.abs(rival) ? [margin(own, own.value, rival)] : [];
  });
}

const listed = new Intl.ListFormat("en-GB");

/** Says who wins on what, and by how much. */
function Outcome({ panes, ended }: { panes: PaneInfo[]; ended: boolean }): JSX.Element {
  const wins = panes.map((pane, i) => leads(pane, panes[1 - i] as PaneInfo));
  return (
    <div class="outcome" ref={useFit<HTMLDivElement>(wins.join() + ended)}>
      {wins.flat().length === 0 && <p>{ended ? "The two are level." : "So far the two are level."}</p>}
      {panes.map(
        ({ strategy }, i) =>
          wins[i]?.[0] && (
            <p key={i} class={`series-${i}`}>
              <strong>{strategyLabel(strategy)}</strong> {ended ? "wins" : "leads"} on {listed.format(wins[i])}.
            </p>
          ),
      )}
    </div>
  );
}
