import type { JSX } from "preact";
import { isDiscovery, moment } from "../state/store";

const discovery = (type: number | undefined): [string, string][] => [
  ["holder", `Holds type ${type ?? 1}`],
  ["entry", "Nearer to farther"],
  ["badge", "Hops to that type, by its table"],
  ["arrow", "Next hop"],
  ["chip", "A type it holds"],
  ["stale", "Offline but believed; stale entry (!)"],
  ["known", "Offline and known"],
  ["request", "Request, with its type"],
  ["detour", "Re-routed leg or flood"],
  ["updated", "Table updated"],
  ["cross", "Down"],
];

const JOBS: [string, string][] = [
  ["gauge", "A site's processors; a is its availability"],
  ["service", "Service: availability ≥ threshold"],
  ["replica", "Replica; twins share a number"],
  ["planned", "Still to run"],
  ["deadline", "Deadline"],
  ["outage", "Site down"],
  ["cross", "Replica killed"],
];

export function Legend(): JSX.Element {
  return (
    <ul class="legend" aria-label="Legend">
      {(isDiscovery.value ? discovery(moment.value?.panes[0]?.type) : JOBS).map(([symbol, meaning]) => (
        <li key={symbol}>
          <i class={`key key-${symbol}`} />
          {meaning}
        </li>
      ))}
    </ul>
  );
}
