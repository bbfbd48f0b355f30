import type { Edit } from "../engine/protocol";
import { look } from "../state/looks";
import { enqueue } from "../state/queue";
import { alter } from "../state/scenario";
import { send } from "../state/session";
import { camera, editing, FIT, playing } from "../state/store";
import { paneCentre } from "./camera";
import { type Viewer, viewers } from "./viewer";

type Pointed = ReturnType<Viewer["pick"]>;

export const edit = (change: Edit, at?: string): Promise<boolean> => enqueue(() => alter("edit", change), { at });

export function toggleEditing(): Promise<boolean> {
  return enqueue(() => {
    editing.value = !editing.peek() && look.peek().hasNetwork;
    playing.value = false;
  });
}

/** Selects what is at a point. In the editor, empty ground gets a router. */
export function clickAt(point: () => Pointed): Promise<boolean> {
  const seen = point();
  return enqueue(() => {
    const pick = editing.peek() ? point() : seen; // the first click of two may have put a router there
    return editing.peek() && pick.isEmpty
      ? alter("edit", { do: "add", x: pick.x, y: pick.y })
      : send("focus", { pick });
  });
}

/** Dragging a router onto another links them; dragging it anywhere else moves it. */
export function editByDrag(from: Pointed, to: Pointed): void {
  if (to.isRouter && to.index !== from.index) edit({ do: "link", picked: [from, to] });
  else edit({ do: "move", picked: [from], x: to.x, y: to.y });
}

export function addRouterInView(): void {
  const { x, y } = viewers.peek()[0]?.pick(paneCentre()) ?? { x: 0, y: 0 };
  edit({ do: "place", x, y });
}

export function startBlankNetwork(): Promise<boolean> {
  return enqueue(async () => {
    await alter("edit", { do: "clear" });
    camera.value = FIT;
  });
}
