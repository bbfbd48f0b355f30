import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Pager } from "../controls/Pager";

/** Returns the places of the items on the present page, and the control that turns it. */
export function usePages(items: number, perPage: number, of: string): [number[], JSX.Element] {
  const page = useSignal(0);
  const pages = Math.ceil(items / perPage);
  if (page.value > 0 && page.value >= pages) page.value = 0;
  const first = page.value * perPage;
  const places = Array.from({ length: Math.min(perPage, items - first) }, (_, i) => first + i);
  return [places, <Pager key={of} page={page} pages={pages} of={of} />];
}
