// The panes share one camera, so a move in either is a move in both.
import type { Bytes } from "../engine/messages";
import { camera, FIT, frames } from "../state/store";
import { type Point, type Viewer, viewers } from "./viewer";

export function moveCamera(at: Point, factor: number, offset: Point): void {
  const moved = viewers.peek()[0]?.moveCamera(at, factor, offset);
  if (moved) camera.value = { ...moved };
}

/** Gives each pane its frame. The camera is relative to the network's size, so for an edit it must move to seem still. */
function showFrames(panes: Bytes[], holdStill: boolean): void {
  const [first] = viewers.peek();
  const measure = (viewer: Viewer): { origin: Point; scale: number } => {
    const origin = viewer.locate({ x: 0, y: 0 });
    return { origin, scale: viewer.locate({ x: 1000, y: 0 }).x - origin.x };
  };
  const before = holdStill && first && measure(first);
  for (const [pane, frame] of panes.entries()) viewers.peek()[pane]?.show(frame);
  if (!before || before.scale === 0) return;
  const { origin, scale } = measure(first);
  moveCamera(origin, before.scale / scale, { x: before.origin.x - origin.x, y: before.origin.y - origin.y });
}

/** From now on, each frame goes to its pane as it comes. */
export function followFrames(): void {
  frames.subscribe(({ panes, isEdit }) => showFrames(panes, isEdit));
}

export function paneCentre(): Point {
  const surface = document.querySelector(".surface");
  return { x: (surface?.clientWidth ?? 0) / 2, y: (surface?.clientHeight ?? 0) / 2 };
}

export const zoom = (factor: number): void => moveCamera(paneCentre(), factor, { x: 0, y: 0 });
export const pan = (x: number, y: number): void => moveCamera(paneCentre(), 1, { x, y });

export function fit(): void {
  camera.value = FIT;
}
