import { batch, computed, effect, signal } from "@preact/signals";
import type { Bytes } from "../engine/messages";
import type { Lesson, Verdict } from "../engine/protocol";
import { download } from "./downloads";
import { Lasting } from "./lasting";
import { enqueue } from "./queue";
import { openScene } from "./scenario";
import { query } from "./session";
import { catalog, lessonName, moment, stopWriting } from "./store";

export interface Progress {
  step: number;
  /** By step: the answer that stands, or the task that is done. */
  outcomes: Record<number, Verdict & { answer?: string }>;
  /** By step: a first answer that was wrong, which earns a second try. */
  misses: Record<number, string>;
  /** By step: what was last in the box, revealed or not. */
  typed?: Record<number, string>;
}

const UNBEGUN: Progress = { step: 0, outcomes: {}, misses: {} };

/** By the lesson's name. Only Start again drops answers. */
const progresses = new Lasting<Progress>(
  "gridhop lesson ",
  "This browser will not keep your answers once the page is closed. Press Save answers before you leave.",
);

/** The step on screen. Another tab may be at another step of the same lesson. */
export const lessonStep = signal(0);

export const progressIn = (name: string): Progress => progresses.items.value.get(name) ?? UNBEGUN;

/** Takes over the progress that earlier releases kept in the tab alone. */
export function adoptProgress(saved: Record<string, Progress>, open: string): void {
  for (const [name, one] of Object.entries(saved)) if (progressIn(name) === UNBEGUN) progresses.set(name, one);
  lessonStep.value = saved[open]?.step ?? 0;
}

/** It counts questions and tasks. */
export function scoreOf({ name, steps }: Lesson): { asked: number; done: number; right: number } {
  const outcomes = Object.values(progressIn(name).outcomes);
  const asked = steps.filter(({ question, task }) => question || task).length;
  return { asked, done: outcomes.length, right: outcomes.filter(({ right }) => right).length };
}

/** Those from files and links. The name of each is the whole lesson, packed. */
export const ownLessons = signal<Lesson[]>([]);
export const allLessons = computed((): Lesson[] => [...ownLessons.value, ...catalog.lessons]);

const lessonNamed = (name: string): Lesson | undefined => allLessons.value.find((lesson) => lesson.name === name);

export const lesson = computed((): Lesson | undefined => lessonNamed(lessonName.value));
export const progress = computed((): Progress => ({ ...progressIn(lessonName.value), step: lessonStep.value }));

function advance(changed: Partial<Progress>): void {
  const next = { ...progress.peek(), ...changed };
  batch(() => {
    progresses.set(lessonName.peek(), next);
    lessonStep.value = next.step;
  });
}

function settle(outcome: Progress["outcomes"][number]): void {
  const { step, outcomes } = progress.peek();
  advance({ outcomes: { ...outcomes, [step]: outcome } });
}

/** Puts the scene as the lesson has it at a step, before or after that step's question. */
const showScene = (name: string, { step, outcomes }: Progress): Promise<void> =>
  openScene("showLessonStep", { lesson: name, step, answered: step in outcomes });

async function addLesson(link: string, data?: Bytes): Promise<Lesson> {
  const { body } = await query("openLesson", { link }, { data });
  if (!lessonNamed(body.name)) ownLessons.value = [body, ...ownLessons.peek()];
  return body;
}

/** Opens the lesson of a link's field, or else of a file, where it was left. */
export async function openLesson(link: string, data?: Bytes): Promise<void> {
  const { name, steps } = lessonNamed(link) ?? (await addLesson(link, data));
  const step = Math.min(progressIn(name).step, steps.length - 1); // a release may have shortened the lesson
  await showScene(name, { ...progressIn(name), step });
  batch(() => {
    stopWriting();
    lessonName.value = name;
    lessonStep.value = step;
  });
}

/** Saves what the student has answered and done, as text to hand in. */
export function saveAnswers(): void {
  const { title = "", steps = [] } = lesson.peek() ?? {};
  const { outcomes, misses } = progress.peek();
  const entries = steps.flatMap(({ question, task }, step) => {
    const outcome = outcomes[step];
    if (task) return [`${step + 1}. ${task.do}\n${outcome ? "Done" : "Not done"}`];
    if (!question) return [];
    const first = step in misses ? `First try: ${misses[step]} (wrong)\n` : "";
    const last = outcome ? `Answer: ${outcome.answer} (${outcome.right ? "right" : "wrong"})` : "No final answer";
    return [`${step + 1}. ${question.ask}\n${first}${last}`];
  });
  const score = `${Object.values(outcomes).filter(({ right }) => right).length} of ${entries.length} right`;
  download(`${title} - answers.txt`, `${[title, score, ...entries].join("\n\n")}\n`, "text/plain");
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
    advance({ ...UNBEGUN, typed: {} });
  });
}

export function leaveLesson(finished: boolean): Promise<boolean> {
  return atThisStep(() => {
    batch(() => {
      if (finished) advance({ step: 0 });
      lessonName.value = "";
    });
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

export function noteTyped(text: string): void {
  const { step, typed } = progress.peek();
  advance({ typed: { ...typed, [step]: text } });
}

export function answerQuestion(answer: string): Promise<boolean> {
  return atThisStep(async ({ name, steps }, { step, outcomes, misses }) => {
    const isRepeated = answer.trim().toLowerCase() === misses[step]?.trim().toLowerCase();
    if (step in outcomes || isRepeated) return;
    const { body: verdict } = await query("answerQuestion", { lesson: name, step, answer });
    if (!verdict.right && !(step in misses)) return advance({ misses: { ...misses, [step]: answer } });
    const { set, reveals } = steps[step]?.question ?? {};
    if (set || reveals) await openScene("showLessonStep", { lesson: name, step, answered: true });
    settle({ ...verdict, answer });
  }, "answer");
}

/** Why the open task does not count as done, although its goal is met. */
export const snag = signal("");

function hasOpenTask(): boolean {
  const { step, outcomes } = progress.value;
  return lesson.value?.steps[step]?.task !== undefined && !(step in outcomes);
}

async function checkTask(): Promise<void> {
  if (!hasOpenTask()) return;
  const { body } = await query("checkTask", { lesson: lessonName.peek(), step: progress.peek().step });
  snag.value = body.snag;
  if (body.done) settle({ right: true, reveal: "" });
}

/** From now on, a task ticks itself off as soon as the screen meets it. */
export function watchTasks(): void {
  effect(() => {
    if (hasOpenTask() && moment.value) enqueue(checkTask, { background: true });
  });
}
