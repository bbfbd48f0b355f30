import type { Edit } from "../engine/protocol";
import { pause } from "../state/playback";
import { alter } from "../state/scenario";
import { editing } from "../state/store";
import { pan, paneCentre } from "./camera";
import { type Viewer, viewers } from "./viewer";

type Pointed = ReturnType<Viewer["pick"]>;

export const edit = (change: Edit): Promise<unknown> => alter("edit", change);

export function toggleEditing(): void {
  editing.value = !editing.value;
  pause();
  pan(0, 0); // fixes the camera, so that adding a router does not refit the view
}

/** Adds a router on empty ground, and tells whether it did. */
export function editByClick({ isEmpty, x, y }: Pointed): boolean {
  if (isEmpty) edit({ do: "add", x, y });
  return isEmpty;
}

/** Dragging a router onto another links them; dragging it anywhere else moves it. */
export function editByDrag(from: Pointed, to: Pointed): void {
  if (to.isRouter && to.index !== from.index) edit({ do: "link", picked: [from, to] });
  else edit({ do: "move", picked: [from], x: to.x, y: to.y });
}

export function addRouterInView(): void {
  const { x, y } = viewers.peek()[0]?.pick(paneCentre()) ?? { x: 0, y: 0 };
  edit({ do: "add", x: x + 0.5, y: y + 0.5 });
}
