// Every scenario that has been on screen, for undo and redo. Only commands change it.
import { batch, computed, signal } from "@preact/signals";
import type { View } from "../engine/protocol";
import { discard, type Stored, unload } from "./storage";
import { catalog, moment } from "./store";

export interface Entry {
  id: string;
  document: Stored;
  model: string;
  /** The preset's name, if the scenario is exactly that preset. */
  preset: string;
  view: Partial<View>;
  /** A lesson or a challenge showed it, and Undo does not go past it while that lasts. */
  isScene?: boolean;
  /** Its name in the list of earlier scenarios. Only one that has been changed by hand has a name. */
  title?: string;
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

/**
 * Scenarios that were changed by hand and then left, the latest first. Undo forgets its oldest steps,
 * and a new step drops those that were undone, but these stay for as long as the tab.
 */
export const earlier = signal<Entry[]>([]);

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

/** Has every scenario come back with its programs stopped, until they are asked for. */
export function stopPrograms(): void {
  for (const entry of [...history.peek().entries, ...earlier.peek(), watched.peek()]) {
    if (entry) entry.view = { ...entry.view, stopped: true };
  }
}

export interface Step {
  gesture?: string;
  /** The entry carries on from the present one, whose work it therefore still holds. */
  carriesOn?: boolean;
}

export function record(entry: Entry, { gesture = "", carriesOn = false }: Step = {}): void {
  const sameGesture = gesture !== "" && gesture === last.gesture && performance.now() - last.at < GESTURE_MS;
  last = { gesture, at: performance.now() };
  const { entries, index } = history.peek();
  const [before, lastUndone] = [entries[index], entries.slice(index + 1).at(-1)];
  const left = [carriesOn ? undefined : before, lastUndone].filter((one): one is Entry => one?.title !== undefined);
  const others = earlier.peek().filter((one) => one.id !== before?.id && !isAmong(left, one));
  const listed = [...left.filter((one, i) => !isAmong(left.slice(0, i), one)), ...others];

  const kept = [...entries.slice(0, sameGesture ? index : index + 1), entry].slice(-MOST_ENTRIES);
  while (kept.length > 2 && kept.reduce((sum, { document }) => sum + document.size, 0) > MOST_BYTES) kept.shift();
  for (const old of entries) if (!isAmong(kept, old)) (isAmong(listed, old) ? unload : discard)(old.document);
  batch(() => {
    history.value = { entries: kept, index: kept.length - 1 };
    earlier.value = listed;
  });
}

const isAmong = (entries: Entry[], { id }: Entry): boolean => entries.some((other) => other.id === id);

export function moveTo(index: number): void {
  last.gesture = "";
  history.value = { ...history.peek(), index };
}
