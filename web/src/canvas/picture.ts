import { download, fileName } from "../state/downloads";
import { notify } from "../state/notices";
import { viewers } from "./viewer";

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
