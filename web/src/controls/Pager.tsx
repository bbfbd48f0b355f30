import type { Signal } from "@preact/signals";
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
