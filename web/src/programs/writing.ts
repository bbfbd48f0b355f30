// The program in the editor, and running it.
import { batch, computed, effect, signal } from "@preact/signals";
import { Refusal } from "../engine/client";
import type { Exercise, Toolkit } from "../engine/protocol";
import { notify, report } from "../state/notices";
import { toEnd } from "../state/playback";
import { enqueue, turn } from "../state/queue";
import { alter } from "../state/scenario";
import { query } from "../state/session";
import { editing, lessonName, model, opened, page, playing, settings } from "../state/store";
import { forkDraft, keepDraft, keptDrafts } from "./drafts";

export interface Program {
  topic: string;
  name: string;
  source: string;
  /** The source that the scenario had when the two were last alike. If that changes, the editor follows it. */
  ran?: string;
}

export interface Mistake {
  /** From 1, or 0. */
  line: number;
  text: string;
  /** Goes to the moment at which it happens. */
  visit?(): unknown;
}

/** The editor is open. */
export const writing = signal(false);
export const program = signal<Program | null>(null);
export const challenge = signal<Exercise | null>(null);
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

/** Puts another text in the editor. What was typed stays among the drafts. */
export function load(source: string, name = challenge.peek() ? "solution" : "mine"): void {
  forkDraft();
  batch(() => {
    program.value = { topic: topic.peek(), name, source, ran: running.peek() };
    mistake.value = null;
  });
}

let warned = false;

export function edit(changed: Partial<Program>): void {
  const next = { ...(program.peek() as Program), ...changed };
  program.value = next;
  if (keepDraft({ topic: next.topic, name: next.name, source: next.source }) || warned) return;
  warned = true;
  notify("This browser will not keep your code once the tab is closed. Save it as a file.", true);
}

export function startWriting(): void {
  batch(() => {
    page.value = "playground";
    writing.value = true;
  });
}

export function stopWriting(): void {
  batch(() => {
    writing.value = false;
    challenge.value = null;
  });
}

/** Runs the editor's text by a part of a command that opens it as the strategy, and shows any mistake at its line. */
export async function launch(openWith: (text: Program) => Promise<unknown>): Promise<boolean> {
  const text = program.peek() as Program;
  mistake.value = null;
  try {
    await openWith(text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    mistake.value = { line: error.line, text: error.message };
    return false;
  }
  batch(() => {
    program.value = { ...(program.peek() as Program), ran: text.source };
    editing.value = false;
    playing.value = true;
  });
  return true;
}

export const runHere = ({ name, source }: Program): Promise<unknown> => alter("runProgram", { name, source });

/** Opens a program's file in the editor. It is part of a command. */
export async function openProgramFile(file: File): Promise<void> {
  const source = await file.text();
  lessonName.value = "";
  startWriting();
  load(source.replaceAll("\r\n", "\n"), challenge.peek() ? undefined : file.name.replace(/\.\w+$/, ""));
}

/** Gives the editor the program that is running, or else the latest draft, or else something to start from. */
function followScenario(): void {
  const now = program.peek();
  const isElsewhere = now?.topic !== topic.value;
  if (running.value !== undefined && (isElsewhere || running.value !== now?.ran)) {
    load(running.value, settings.value.strategy);
  } else if (isElsewhere && toolkit.value) {
    const [latest] = keptDrafts(topic.value);
    load(latest?.source ?? challenge.value?.starter ?? toolkit.value.examples[0]?.source ?? "", latest?.name);
  }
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
    if (fault && !wish.signal.aborted) mistake.value = { ...fault, visit: toEnd };
  }, report);
  return () => wish.abort();
}

/** From now on, the editor keeps up with the scenario. */
export function followPrograms(): void {
  effect(() => {
    if (writing.value) fetchToolkit(modelName.value);
  });
  effect(() => {
    if (writing.value && (!turn.value || turn.value.background)) followScenario();
  });
  effect(() => (writing.value && opened.value && running.value !== undefined ? lookAhead() : undefined));
}
