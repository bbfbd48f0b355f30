// The program in the editor. Only typing, Start from, a link or a file changes its text: never Undo, Back or a reload.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Toolkit } from "../engine/protocol";
import { report } from "../state/notices";
import { toEnd } from "../state/playback";
import { enqueue, turn } from "../state/queue";
import { query } from "../state/session";
import { challenge, lessonName, model, opened, page, settings, stopWriting, writing } from "../state/store";
import { forkDraft, isOwn, keepDraft, type Program, versionsOf } from "./versions";

export interface Mistake {
  /** From 1, or 0. */
  line: number;
  text: string;
  /** Goes to the moment at which it happens. */
  visit?(): unknown;
}

export const program = signal<Program | null>(null);
export const mistake = signal<Mistake | null>(null);
export const toolkits = signal<Record<string, Toolkit>>({});

const modelName = computed((): string => challenge.value?.model ?? model.value.name);
export const topic = computed((): string => challenge.value?.title ?? modelName.value);
export const toolkit = computed((): Toolkit | undefined => toolkits.value[modelName.value]);

/** The source of the scenario's strategy, if that is a program for the editor's model. */
export const running = computed((): string | undefined => {
  const programs = new Map(Object.entries(settings.value.programs ?? {}));
  return settings.value.model === modelName.value ? programs.get(settings.value.strategy) : undefined;
});

/** Puts another text in the editor. What was typed stays among the versions. */
export function load(source: string, name = challenge.peek() ? "solution" : "mine"): void {
  forkDraft();
  batch(() => {
    program.value = { topic: topic.peek(), name, source };
    mistake.value = null;
  });
}

/** Puts the scenario's program in the editor, if it has one. */
export function editRunning(): void {
  const source = running.peek();
  if (source !== undefined) load(source, settings.peek().strategy);
}

export function edit(changed: Partial<Program>): void {
  program.value = { ...(program.peek() as Program), ...changed };
  keepDraft(program.value);
}

export function startWriting(): void {
  batch(() => {
    page.value = "playground";
    writing.value = true;
  });
}

/** Opens a program's file in the editor. It is part of a command. */
export async function openProgramFile(file: File): Promise<void> {
  const source = await file.text();
  lessonName.value = "";
  startWriting();
  load(source.replaceAll("\r\n", "\n"), challenge.peek() ? undefined : file.name.replace(/\.\w+$/, ""));
}

/** Gives the editor a text for a new topic: a program that has come from elsewhere, or the latest version, or something to start from. */
function followTopic(): void {
  if (program.peek()?.topic === topic.value || !toolkit.value) return;
  const [source, starter, [latest]] = [running.peek(), challenge.peek()?.starter, versionsOf(topic.value)];
  if (source !== undefined && source !== starter && !(latest && isOwn(source))) editRunning();
  else load(latest?.source ?? starter ?? toolkit.value.examples[0]?.source ?? "", latest?.name);
}

function fetchToolkit(name: string): void {
  const fetch = async (): Promise<void> => {
    if (toolkits.peek()[name]) return;
    try {
      toolkits.value = { ...toolkits.peek(), [name]: (await query("describePrograms", { model: name })).body };
    } finally {
      if (!toolkits.peek()[name]) stopWriting();
    }
  };
  enqueue(fetch, { background: true });
}

/** Tells at once of an error that playback has yet to reach. */
function lookAhead(): () => void {
  const wish = new AbortController();
  query("findFault", {}, { signal: wish.signal }).then(({ body: fault }) => {
    // Its line would mean nothing in other code.
    if (fault && !wish.signal.aborted && running.peek() === program.peek()?.source)
      mistake.value = { ...fault, visit: toEnd };
  }, report);
  return () => wish.abort();
}

/** From now on, the editor keeps up with the scenario. */
export function followPrograms(): void {
  effect(() => {
    if (writing.value) fetchToolkit(modelName.value);
  });
  effect(() => {
    if (writing.value && (!turn.value || turn.value.background)) followTopic();
  });
  effect(() => (writing.value && opened.value && running.value !== undefined ? lookAhead() : undefined));
}
