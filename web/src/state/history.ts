// Every scenario that has been on screen, for undo and redo. Only commands change it.
import { computed, signal } from "@preact/signals";
import type { View } from "../engine/protocol";
import { discard, type Stored } from "./storage";
import { catalog, moment } from "./store";

export interface Entry {
  id: string;
  document: Stored;
  model: string;
  /** The preset's name, if the scenario is exactly that preset. */
  preset: string;
  view: Partial<View>;
  /** A lesson showed it, and Undo does not go past it while the lesson lasts. */
  isScene?: boolean;
}

export interface History {
  entries: Entry[];
  index: number;
}

const MOST_ENTRIES = 100;
const MOST_BYTES = 64 << 20;
const GESTURE_MS = 1000;

export const history = signal<History>({ entries: [], index: -1 });
/** A run of a sweep that is being watched. It joins the history only if it is changed. */
export const watched = signal<Entry | null>(null);

/** The playground's own scenario. */
export const present = computed((): Entry | undefined => history.value.entries[history.value.index]);
export const onScreen = computed((): Entry | undefined => watched.value ?? present.value);
export const presetName = computed((): string => onScreen.value?.preset ?? catalog.presets[0]?.name ?? "");

let last = { gesture: "", at: 0 };

/** Has the scenario on screen come back at this moment, if it is ever restored. */
export function noteView(): void {
  const [entry, view] = [onScreen.peek(), moment.peek()?.view];
  if (entry && view) entry.view = view;
}

export function record(entry: Entry, gesture = ""): void {
  const sameGesture = gesture !== "" && gesture === last.gesture && performance.now() - last.at < GESTURE_MS;
  last = { gesture, at: performance.now() };
  const { entries, index } = history.peek();
  const kept = [...entries.slice(0, sameGesture ? index : index + 1), entry].slice(-MOST_ENTRIES);
  while (kept.length > 2 && kept.reduce((sum, { document }) => sum + document.size, 0) > MOST_BYTES) kept.shift();
  for (const old of entries) if (!kept.some(({ id }) => id === old.id)) discard(old.document);
  history.value = { entries: kept, index: kept.length - 1 };
}

export function moveTo(index: number): void {
  last.gesture = "";
  history.value = { ...history.peek(), index };
}
