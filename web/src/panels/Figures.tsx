import type { JSX } from "preact";
import { RunCharts } from "../charts/RunCharts";
import type { Measure } from "../engine/protocol";
import { formatNumber } from "../format";
import { model, moment, strategyLabel } from "../state/store";

/** Failures stand beside the means, which leave them out. */
const HEADLINES: Record<string, string[]> = {
  discovery: ["satisfied", "failed", "meanHops", "reroutes", "routersUpdated", "messages"],
  jobs: ["completed", "rejected", "rejectionRate", "meanResponseTime", "providerRevenue", "processorHours"],
};

function inWords({ value, unit }: Measure): string {
  if (value !== null && unit.startsWith("share")) return `${formatNumber(100 * value)}%`;
  return formatNumber(value) + (value !== null && unit === "s" ? " s" : "");
}

export function Figures(): JSX.Element {
  const panes = moment.value?.panes ?? [];
  return (
    <section class="figures" aria-label="Figures so far">
      <dl data-panes={panes.length}>
        {HEADLINES[model.value.name]?.map((name) => {
          const measures = panes.flatMap((pane) => pane.measures.filter((measure) => measure.name === name));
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
    </section>
  );
}
