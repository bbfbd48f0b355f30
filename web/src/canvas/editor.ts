import type { Edit } from "../engine/protocol";
import { look } from "../state/looks";
import { enqueue } from "../state/queue";
import { alter } from "../state/scenario";
import { send } from "../state/session";
import { camera, editing, FIT, opened, playing } from "../state/store";
import { paneCentre } from "./camera";
import { type Point, type Viewer, viewers } from "./viewer";

export const edit = (change: Edit, at?: string): Promise<boolean> => enqueue(() => alter("edit", change), { at });

export function toggleEditing(): Promise<boolean> {
  return enqueue(() => {
    editing.value = !editing.peek() && look.peek().hasNetwork;
    playing.value = false;
  });
}

// A pick is an index into the scenario on screen, and a command that is still waiting may renumber that.
// So each of these picks when its own turn comes.

/** Selects what is at a point. In the editor, empty ground gets a router. */
export function clickAt(viewer: Viewer, at: Point, pane: number): Promise<boolean> {
  const [seen, scenario] = [viewer.pick(at), opened.peek()];
  return enqueue(() => {
    // While the scenario stands, the click means what was under it then, which may have moved on since.
    const pick = opened.peek() === scenario ? seen : viewer.pick(at);
    return editing.peek() && pick.isEmpty
      ? alter("edit", { do: "add", x: pick.x, y: pick.y })
      : send("focus", { pick, pane });
  });
}

/** Dragging a router onto another links them; dragging it anywhere else moves it. */
export function editByDrag(viewer: Viewer, start: Point, end: Point): Promise<boolean> {
  return enqueue(() => {
    const [from, to] = [viewer.pick(start), viewer.pick(end)];
    if (!from.isRouter) return;
    return to.isRouter && to.index !== from.index
      ? alter("edit", { do: "link", picked: [from, to] })
      : alter("edit", { do: "move", picked: [from], x: to.x, y: to.y });
  });
}

export function addRouterInView(): Promise<boolean> {
  return enqueue(() => {
    const { x, y } = viewers.peek()[0]?.pick(paneCentre()) ?? { x: 0, y: 0 };
    return alter("edit", { do: "place", x, y });
  });
}

export function startBlankNetwork(): Promise<boolean> {
  return enqueue(async () => {
    await alter("edit", { do: "clear" });
    camera.value = FIT;
  });
}
