import type { JSX } from "preact";
import { look } from "../state/looks";
import { moment, settings } from "../state/store";

export function Legend(): JSX.Element {
  const panes = moment.value?.panes ?? [];
  const programs = Object.keys(settings.value.programs ?? {});
  const hasMessages = panes.some(({ charts, strategy }) => charts.tables?.own || programs.includes(strategy));
  return (
    <ul class="legend" aria-label="Legend">
      {look.value.legend(panes[0]?.type ?? 1, hasMessages).map(([symbol, meaning]) => (
        <li key={symbol}>
          <i class={`key key-${symbol}`} />
          {meaning}
        </li>
      ))}
    </ul>
  );
}
