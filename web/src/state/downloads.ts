import { viewers } from "../canvas/viewer";
import type { Bytes } from "../engine/protocol";
import { present } from "./history";
import { notify, report, withProgress } from "./notices";
import { query } from "./session";
import { settings } from "./store";

export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function fileName(ending: string): string {
  const { model, strategy, seed } = settings.peek();
  return `gridhop-${model}-${strategy}-seed${seed}${ending}`;
}

export function exportResult(detail: boolean): Promise<void> {
  const name = fileName(".json");
  const controller = new AbortController();
  return withProgress(
    "Exporting",
    () => controller.abort(),
    (onProgress) => query("export", { detail }, { signal: controller.signal, onProgress }),
  ).then(({ buffers }) => download(name, buffers[0] as Bytes, "application/json"), report);
}

export function exportScenario(): void {
  const entry = present();
  if (entry) download(fileName("-scenario.json"), entry.document, "application/json");
}

export function exportGraphML(): Promise<void> {
  const name = fileName(".graphml");
  return query("graphml", {}).then(({ buffers }) => download(name, buffers[0] as Bytes, "application/xml"), report);
}

/** Saves the panes side by side. */
export async function exportPicture(): Promise<void> {
  const pictures = await Promise.all(
    viewers
      .peek()
      .filter((viewer) => viewer !== undefined)
      .map(
        (viewer) =>
          new Promise<ImageData>((resolve) =>
            viewer.snapshot((pixels, width) => resolve(new ImageData(new Uint8ClampedArray(pixels), width))),
          ),
      ),
  );
  const [first] = pictures;
  if (!first) {
    notify("There is no canvas to save.", true);
    return;
  }
  const canvas = new OffscreenCanvas(first.width * pictures.length, first.height);
  for (const [i, picture] of pictures.entries()) canvas.getContext("2d")?.putImageData(picture, i * first.width, 0);
  download(fileName(".png"), await canvas.convertToBlob(), "image/png");
}
