import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "./IconButton";

export function Pager({ page, pages, of }: { page: Signal<number>; pages: number; of: string }): JSX.Element | null {
  if (pages <= 1) return null;
  return (
    <div class="pager">
      <IconButton icon="back" label={`Earlier ${of}`} disabled={page.value <= 0} onClick={() => page.value--} />
      Page {page.value + 1} of {pages}
      <IconButton icon="step" label={`Later ${of}`} disabled={page.value >= pages - 1} onClick={() => page.value++} />
    </div>
  );
}

/** Returns the places of the items on the present page, and the control that turns it. */
export function usePages(items: number, perPage: number, of: string): [number[], JSX.Element] {
  const page = useSignal(0);
  const pages = Math.ceil(items / perPage);
  if (page.value > 0 && page.value >= pages) page.value = Math.max(0, pages - 1);
  const first = page.value * perPage;
  const places = Array.from({ length: Math.min(perPage, items - first) }, (_, i) => first + i);
  return [places, <Pager key={of} page={page} pages={pages} of={of} />];
}
