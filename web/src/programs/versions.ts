// Keeps code until its author drops it. Typing rewrites only the draft that this tab began since the
// editor was last filled or run, so nothing that is opened, run or typed later can replace a version.
import { Lasting } from "../state/lasting";
import { uniqueName } from "../state/storage";

export interface Program {
  /** A model's name, or a challenge's title. */
  topic: string;
  name: string;
  source: string;
}

export type Milestone = "ran" | "passed" | "handed in";

export interface Version extends Program {
  time: number;
  /** A draft has none. */
  milestones?: Milestone[];
}

const kept = new Lasting<Version>(
  "gridhop draft ",
  "This browser will not keep your code once the tab is closed. Save it as a file.",
);

let draftKey = uniqueName();

const isSame = (a: Program, b?: Program): boolean => a.topic === b?.topic && a.name === b.name && a.source === b.source;

/** Has the next edit kept beside the earlier ones, rather than in place of the latest. */
export function forkDraft(): void {
  draftKey = uniqueName();
}

export function keepDraft({ topic, name, source }: Program): void {
  kept.set(draftKey, { topic, name, source, time: Date.now() });
}

export function keepVersion(program: Program, milestone: Milestone): void {
  const [key = uniqueName(), earlier] =
    [...kept.items.peek()].find(([, version]) => version.milestones && isSame(program, version)) ?? [];
  const { topic, name, source } = program;
  // A pass may come after more has been typed, which must stay the latest.
  const time = earlier && milestone === "passed" ? earlier.time : Date.now();
  kept.set(key, { topic, name, source, time, milestones: [...new Set([...(earlier?.milestones ?? []), milestone])] });
  if (isSame(program, kept.items.peek().get(draftKey))) kept.drop(draftKey);
}

export function dropVersion(program: Program): void {
  for (const [key, version] of kept.items.peek()) if (isSame(program, version)) kept.drop(key);
}

/** The newest first, and each once. */
export function versionsOf(topic: string): Version[] {
  const all = [...kept.items.value.values()]
    .filter((version) => version.topic === topic && version.source.trim() !== "")
    .sort((a, b) => b.time - a.time);
  const unique = new Map<string, Version>();
  for (const version of all) {
    const text = `${version.name}\n${version.source}`;
    unique.set(text, { ...version, ...unique.get(text) });
  }
  return [...unique.values()];
}

/** Whether the code was typed or run in this browser. */
export const isOwn = (source: string): boolean =>
  [...kept.items.peek().values()].some((version) => version.source === source);

export const hasPassed = (title: string): boolean =>
  versionsOf(title).some(({ milestones }) => milestones?.includes("passed"));
