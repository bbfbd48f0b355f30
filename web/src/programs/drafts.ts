// Keeps typed code for good. Each text that is put in the editor, and each load of the page, writes
// under a new key, so neither an example, a link nor another tab can replace what someone has typed.
import { uniqueName, webStorage } from "../state/storage";

export interface KeptDraft {
  /** A model's name, or a challenge's title. */
  topic: string;
  name: string;
  source: string;
  time: number;
}

const PREFIX = "gridhop draft ";

let key = "";

/** Has the next edit kept beside the earlier ones, rather than in place of the latest. */
export function forkDraft(): void {
  key = "";
}

/** Tells whether the browser has taken it. */
export function keepDraft(draft: Omit<KeptDraft, "time">): boolean {
  key ||= PREFIX + uniqueName();
  const write = (storage: Storage): boolean => {
    storage.setItem(key, JSON.stringify({ ...draft, time: Date.now() }));
    return true;
  };
  return webStorage("localStorage", write) ?? false;
}

/** The newest first, and each text once. */
export function keptDrafts(topic: string): KeptDraft[] {
  const read = (storage: Storage): KeptDraft[] =>
    Object.keys(storage)
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => JSON.parse(storage.getItem(name) ?? ""));
  return (webStorage("localStorage", read) ?? [])
    .filter((draft) => draft.topic === topic && draft.source.trim() !== "")
    .sort((a, b) => b.time - a.time)
    .filter(({ source }, i, all) => all.findIndex((other) => other.source === source) === i);
}
