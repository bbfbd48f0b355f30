import type { JSX } from "preact";
import { look } from "../state/looks";
import { moment } from "../state/store";

export function Legend(): JSX.Element {
  const panes = moment.value?.panes ?? [];
  const hasMessages = panes.some(({ charts }) => charts.tables?.own);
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
