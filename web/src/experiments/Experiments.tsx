import type { JSX } from "preact";
import { notify } from "../state/notices";

/** Opens a `#sweep=` link, and tells whether it could. */
export async function openSweepLink(_hash: string): Promise<boolean> {
  notify("This page cannot open sweeps yet.", true);
  return false;
}

export function Experiments(): JSX.Element {
  return <main>This page cannot run sweeps yet.</main>;
}
