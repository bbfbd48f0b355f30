import type { JSX } from "preact";
import { RunCharts } from "../charts/RunCharts";
import type { ExtraGauge, Measure, PaneInfo } from "../engine/protocol";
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

/** The model's own, then any that this moment needs as well. Those that say nothing in any pane are left out. */
function gaugesOf(panes: PaneInfo[]): ExtraGauge[] {
  const extra = new Map(panes.flatMap(({ extra = [] }) => extra).map((gauge) => [gauge.name, gauge]));
  return [...model.value.gauges, ...extra.values()].filter(({ name }) => !panes.every((pane) => isIdle(pane, name)));
}

/** A count of something that a strategy does not do is no figure at all. */
function reading(pane: PaneInfo, name: string): string {
  const measure = measureOf(pane, name);
  return !measure || (isIdle(pane, name) && !measure.value) ? "–" : inWords(measure);
}

export function Figures(): JSX.Element {
  const panes = moment.value?.panes ?? [];
  const gauges = gaugesOf(panes);
  return (
    <section class="figures" aria-label="Figures so far">
      {panes.length > 1 && <Outcome panes={panes} ended={moment.value?.ended === true} />}
      <div class="readings" data-game={panes.some(({ charts }) => charts.game)}>
        <dl data-panes={panes.length} style={{ "--columns": Math.ceil(gauges.length / 2) }}>
          {gauges.map(({ name, label }) => (
            <div key={name} data-measure={name}>
              <dt>{label ?? measureOf(panes[0] as PaneInfo, name)?.label}</dt>
              {panes.map((pane, i) => (
                <dd key={i} class={panes.length > 1 ? `series-${i}` : undefined}>
                  {panes.length > 1 && <span class="unseen">{strategyLabel(pane.strategy)}: </span>}
                  {reading(pane, name)}
                </dd>
              ))}
            </div>
          ))}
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
  return gaugesOf([pane, other]).flatMap(({ name, better, label }) => {
    const [own, rival] = [measureOf(pane, name), measureOf(other, name)?.value ?? null];
    if (!own || own.value === null || rival === null || isIdle(pane, name) || isIdle(other, name)) return [];
    return better * (own.value - rival) > 1e-9 * Math.abs(rival)
      ? [margin({ ...own, label: label ?? own.label }, own.value, rival)]
      : [];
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
