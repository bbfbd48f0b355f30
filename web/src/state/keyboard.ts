import { signal } from "@preact/signals";
import { fit, pan, zoom } from "../canvas/camera";
import { presenting } from "./appearance";
import { step, stepBack, toEnd, toggle, toStart } from "./playback";
import { redo, undo } from "./scenario";
import { command } from "./session";
import { listing, page } from "./store";

export const helping = signal(false);

export interface Shortcut {
  keys: string[];
  does: string;
  run(): unknown;
}

const flip = (flag: { value: boolean }) => (): void => {
  flag.value = !flag.value;
};

// A presentation remote sends PageDown and PageUp, and B or a full stop from its third button.
export const SHORTCUTS: Shortcut[] = [
  { keys: ["Space", "B", "."], does: "Play or pause", run: toggle },
  { keys: ["Right", "PageDown"], does: "Step", run: step },
  { keys: ["Left", "PageUp"], does: "Step back", run: stepBack },
  { keys: ["Home"], does: "Back to the start", run: toStart },
  { keys: ["End"], does: "Skip to the end", run: toEnd },
  { keys: ["+", "="], does: "Zoom in", run: () => zoom(1.4) },
  { keys: ["-"], does: "Zoom out", run: () => zoom(1 / 1.4) },
  { keys: ["F"], does: "Fit everything in", run: fit },
  { keys: ["Shift+Left"], does: "Pan left", run: () => pan(80, 0) },
  { keys: ["Shift+Right"], does: "Pan right", run: () => pan(-80, 0) },
  { keys: ["Shift+Up"], does: "Pan up", run: () => pan(0, 80) },
  { keys: ["Shift+Down"], does: "Pan down", run: () => pan(0, -80) },
  { keys: ["L"], does: "List the routers or sites, to select one", run: flip(listing) },
  { keys: ["Escape"], does: "Clear the selection", run: () => command("focus", { selection: {} }) },
  { keys: ["Ctrl+Z"], does: "Undo", run: undo },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", run: redo },
  { keys: ["P"], does: "Projector mode", run: flip(presenting) },
  { keys: ["?"], does: "This help", run: flip(helping) },
];

function nameOf(event: KeyboardEvent): string {
  const key = event.key === " " ? "Space" : event.key.replace("Arrow", "");
  const control = event.ctrlKey || event.metaKey;
  const shift = event.shiftKey && (control || key.length > 1);
  return `${control ? "Ctrl+" : ""}${shift ? "Shift+" : ""}${key.length === 1 ? key.toUpperCase() : key}`;
}

/** Whether the focused element has its own use for the key. A remote's keys work wherever the focus was left. */
function belongsTo(target: Element, key: string): boolean {
  if (target.closest("dialog") || (key === "Escape" && document.querySelector(":popover-open"))) return true;
  if (key.startsWith("Page")) return false;
  if (target.matches("select, [type=range], [type=checkbox]")) return !key.startsWith("Ctrl");
  return target.matches("input, textarea") || (key === "Space" && target.matches("button, summary, a"));
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
    if (!shortcut || event.altKey || page.peek() !== "playground" || belongsTo(event.target as Element, key)) return;
    event.preventDefault();
    shortcut.run();
  });
}
