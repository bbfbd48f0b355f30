import { computed, effect, signal } from "@preact/signals";
import type { Lesson, Verdict } from "../engine/protocol";
import { enqueue } from "./queue";
import { openScene } from "./scenario";
import { query } from "./session";
import { catalog, lessonName, moment } from "./store";

export interface Progress {
  step: number;
  /** By step: the answer that stands, or the task that is done. */
  outcomes: Record<number, Verdict & { answer?: string }>;
  /** By step: a first answer that was wrong, which earns a second try. */
  misses: Record<number, string>;
}

const UNBEGUN: Progress = { step: 0, outcomes: {}, misses: {} };

/** By name, for each lesson that has been begun and not finished. */
export const progresses = signal<Record<string, Progress>>({});

const lessonNamed = (name: string): Lesson | undefined => catalog.lessons.find((lesson) => lesson.name === name);

export const lesson = computed((): Lesson | undefined => lessonNamed(lessonName.value));
export const progress = computed((): Progress => progresses.value[lessonName.value] ?? UNBEGUN);

function advance(changed: Partial<Progress>): void {
  progresses.value = { ...progresses.peek(), [lessonName.peek()]: { ...progress.peek(), ...changed } };
}

function settle(outcome: Progress["outcomes"][number]): void {
  const { step, outcomes } = progress.peek();
  advance({ outcomes: { ...outcomes, [step]: outcome } });
}

/** Puts the scene as the lesson has it at a step, before or after that step's question. */
const showScene = (name: string, { step, outcomes }: Progress): Promise<void> =>
  openScene({ lesson: name, step, answered: step in outcomes });

/** Opens a lesson where it was left. */
export async function openLesson(name: string): Promise<void> {
  if (!lessonNamed(name)) throw new Error(`There is no lesson named "${name}".`);
  await showScene(name, progresses.peek()[name] ?? UNBEGUN);
  lessonName.value = name;
}

export const startLesson = (name: string): Promise<boolean> => enqueue(() => openLesson(name));

/** A command about the step on screen, which does nothing if that has been left by its turn. */
function atThisStep(command: (lesson: Lesson, at: Progress) => unknown, at?: string): Promise<boolean> {
  const [meant, { step }] = [lesson.peek(), progress.peek()];
  const stillThere = (): boolean => lesson.peek() === meant && progress.peek().step === step;
  return enqueue(() => meant && stillThere() && command(meant, progress.peek()), { at });
}

export const resetScene = (): Promise<boolean> => atThisStep(({ name }, at) => showScene(name, at));

export function restartLesson(): Promise<boolean> {
  return atThisStep(async ({ name }) => {
    await showScene(name, UNBEGUN);
    advance(UNBEGUN);
  });
}

export function leaveLesson(finished: boolean): Promise<boolean> {
  return atThisStep(() => {
    if (finished) advance(UNBEGUN);
    lessonName.value = "";
  });
}

export function turnPage(by: 1 | -1): Promise<boolean> {
  return atThisStep(async ({ name, steps }, at) => {
    const step = at.step + by;
    const skipped = steps[at.step]?.question && !at.outcomes[at.step];
    // Only in the ordinary course may a step build on what the student has on screen.
    if (by < 0 || skipped || steps[step]?.show) await showScene(name, { ...at, step });
    advance({ step });
  });
}

export function answerQuestion(answer: string): Promise<boolean> {
  return atThisStep(async ({ name, steps }, { step, outcomes, misses }) => {
    if (step in outcomes) return;
    const { body: verdict } = await query("answerQuestion", { lesson: name, step, answer });
    if (!verdict.right && !(step in misses)) return advance({ misses: { ...misses, [step]: answer } });
    const { set, reveals } = steps[step]?.question ?? {};
    if (set || reveals) await openScene({ lesson: name, step, answered: true });
    settle({ ...verdict, answer });
  }, "answer");
}

function hasOpenTask(): boolean {
  const { step, outcomes } = progress.value;
  return lesson.value?.steps[step]?.task !== undefined && !(step in outcomes);
}

async function checkTask(): Promise<void> {
  if (!hasOpenTask()) return;
  const { body: done } = await query("checkTask", { lesson: lessonName.peek(), step: progress.peek().step });
  if (done) settle({ right: true, reveal: "" });
}

/** From now on, a task ticks itself off as soon as the screen meets it. */
export function watchTasks(): void {
  effect(() => {
    if (hasOpenTask() && moment.value) enqueue(checkTask, { background: true });
  });
}
