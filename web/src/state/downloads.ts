import type { Bytes } from "../engine/messages";
import { onScreen } from "./history";
import { notify, report } from "./notices";
import { enqueue } from "./queue";
import { cancellable, query } from "./session";
import { bytesOf } from "./storage";
import { moment, settings } from "./store";

export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function fileName(ending: string, strategy = settings.peek().strategy): string {
  const { model, seed } = settings.peek();
  return `gridhop-${model}-${strategy}-seed${seed}${ending}`;
}

/** Saves a file for each pane. */
async function saveRuns(detail: boolean): Promise<void> {
  const names = moment.peek()?.panes.map(({ strategy }) => fileName(".json", strategy)) ?? [];
  const { buffers } = await cancellable("Exporting", (options) => query("export", { detail }, options));
  for (const [i, name] of names.entries()) download(name, buffers[i] as Bytes, "application/json");
  if (names.length > 1) notify(`Both runs are saved: ${names.join(" and ")}.`);
}

/** It starts in its turn, and then lets later commands pass, as a whole run may take long. */
export function exportResult(detail: boolean): Promise<boolean> {
  return enqueue(() => {
    saveRuns(detail).catch(report);
  });
}

export function exportScenario(): Promise<boolean> {
  return enqueue(async () => {
    const entry = onScreen.peek();
    if (entry) download(fileName("-scenario.json"), await bytesOf(entry.document), "application/json");
  });
}

export function exportGraphML(): Promise<boolean> {
  return enqueue(async () => {
    const { buffers } = await query("graphml", {});
    download(fileName(".graphml"), buffers[0] as Bytes, "application/xml");
  });
}
