// Pointer input for a pane. The iframe gets none, since ebiten would trap keys and miss quick clicks.
import { editing } from "../state/store";
import { moveCamera } from "./camera";
import { clickAt, editByDrag } from "./editor";
import { type Point, viewers } from "./viewer";

const CLICK_PIXELS = 5;

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });

export function listenToPointers(surface: HTMLElement, pane: number): void {
  const pointers = new Map<number, Point>();
  let press = { at: { x: 0, y: 0 }, dragged: false, onRouter: false };
  const viewer = () => viewers.peek()[pane];
  const pointOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const at = pointOf(event);
    getSelection()?.removeAllRanges(); // or the browser would drag the selected text instead
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    const alone = pointers.size === 1;
    press = { at, dragged: !alone, onRouter: alone && editing.peek() && viewer()?.pick(at).isRouter === true };
  });

  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (!press.dragged && distance(to, press.at) < CLICK_PIXELS)) return;
    press.dragged = true;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const factor = distance(to, other) / Math.max(distance(from, other), 1);
      moveCamera(middle(from, other), factor, minus(middle(to, other), middle(from, other)));
    } else if (press.onRouter) viewer()?.sketch(press.at, to);
    else moveCamera(from, 1, minus(to, from));
    pointers.set(event.pointerId, to);
  });

  const release = (event: PointerEvent): void => {
    const canvas = viewer();
    canvas?.sketch();
    if (!pointers.delete(event.pointerId) || !canvas || event.type === "pointercancel") return;
    const at = pointOf(event);
    if (!press.dragged) clickAt(canvas, at, pane);
    else if (press.onRouter) editByDrag(canvas, press.at, at);
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);

  surface.addEventListener(
    "wheel",
    (event) => {
      if (window !== top && !event.ctrlKey) return; // inside another page, the wheel scrolls that page
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      moveCamera(pointOf(event), Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), { x: 0, y: 0 });
    },
    { passive: false },
  );
}
