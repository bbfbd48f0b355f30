import { signal } from "@preact/signals";
import { fit, pan, zoom } from "../canvas/camera";
import { closePopup, popup } from "../controls/Popup";
import { presenting } from "../state/appearance";
import { step, stepBack, toEnd, toggle, toStart } from "../state/playback";
import { wasClicked } from "../state/pointer";
import { focusOn, redo, undo } from "../state/scenario";
import { listing, page } from "../state/store";

export const helping = signal(false);

export interface Shortcut {
  keys: string[];
  does: string;
  run(): unknown;
  /** It works outside the playground too. */
  anywhere?: boolean;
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
  { keys: ["Escape"], does: "Clear the selection", run: () => focusOn({ selection: {} }) },
  { keys: ["Ctrl+Z"], does: "Undo", run: undo },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", run: redo },
  { keys: ["P"], does: "Projector mode", run: flip(presenting), anywhere: true },
  { keys: ["?"], does: "This help", run: flip(helping), anywhere: true },
];

function nameOf(event: KeyboardEvent): string {
  const key = event.key === " " ? "Space" : event.key.replace("Arrow", "");
  const control = event.ctrlKey || event.metaKey;
  const shift = event.shiftKey && (control || key.length > 1);
  return `${control ? "Ctrl+" : ""}${shift ? "Shift+" : ""}${key.length === 1 ? key.toUpperCase() : key}`;
}

/** Whether the focused element has its own use for the key. A remote's keys work wherever the focus was left. */
function belongsTo(target: Element, key: string): boolean {
  if (target.closest("dialog[open], .cm-editor")) return true;
  if (key.startsWith("Ctrl") && target.closest(".writing")) return true; // Undo there is meant for the code
  if (key.startsWith("Page")) return false;
  if (target.matches(".timeline > :first-child")) return key === "Up" || key === "Down";
  if (target.matches("[type=range]")) return /^(Left|Right|Up|Down|Home|End)$/.test(key);
  if (target.matches("button, summary, a, [type=checkbox]")) return key === "Space" && !wasClicked(target);
  // Undo belongs to a text box only while it holds something not yet applied.
  if (key.startsWith("Ctrl")) return target instanceof HTMLInputElement && target.value !== target.defaultValue;
  return target.matches("select, input, textarea");
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (key === "Escape" && popup.peek()) return closePopup();
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
    const applies = shortcut?.anywhere || page.peek() === "playground";
    if (!shortcut || !applies || event.altKey || belongsTo(event.target as Element, key)) return;
    event.preventDefault();
    if (key === "Space") (event.target as HTMLElement).blur(); // or the key's release might still press a button
    shortcut.run();
  });
}
