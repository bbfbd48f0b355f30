// The panes share one camera, so a move in either is a move in both.
import { camera, FIT } from "../state/store";
import { type Point, viewers } from "./viewer";

export function moveCamera(at: Point, factor: number, offset: Point): void {
  const moved = viewers.peek()[0]?.moveCamera(at, factor, offset);
  if (moved) camera.value = { ...moved };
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
