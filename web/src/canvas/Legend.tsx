import type { JSX } from "preact";
import { look } from "../state/looks";
import { moment } from "../state/store";

export function Legend(): JSX.Element {
  return (
    <ul class="legend" aria-label="Legend">
      {look.value.legend(moment.value?.panes[0]?.type ?? 1).map(([symbol, meaning]) => (
        <li key={symbol}>
          <i class={`key key-${symbol}`} />
          {meaning}
        </li>
      ))}
    </ul>
  );
}
