// Every scenario that has been on screen, for undo and redo.
import { signal } from "@preact/signals";
import type { Bytes, View } from "../engine/protocol";

export interface Entry {
  document: Bytes;
  model: string;
  preset: string;
  view: Partial<View>;
}

export interface History {
  entries: Entry[];
  index: number;
}

const MOST_ENTRIES = 100;
const MOST_BYTES = 64 << 20;
const GESTURE_MS = 1000;

export const history = signal<History>({ entries: [], index: -1 });
let last = { key: "", at: 0 };

export function present(): Entry | undefined {
  const { entries, index } = history.peek();
  return entries[index];
}

/** Changes with the same key in quick succession, such as a slider's, are one entry. */
export function record(entry: Entry, key = ""): void {
  const sameGesture = key !== "" && key === last.key && performance.now() - last.at < GESTURE_MS;
  last = { key, at: performance.now() };
  const { entries, index } = history.peek();
  const kept = [...entries.slice(0, sameGesture ? index : index + 1), entry].slice(-MOST_ENTRIES);
  while (kept.length > 2 && kept.reduce((sum, { document }) => sum + document.length, 0) > MOST_BYTES) kept.shift();
  history.value = { entries: kept, index: kept.length - 1 };
}

export function moveTo(index: number): void {
  last.key = "";
  history.value = { ...history.peek(), index };
}
