import { signal } from "@preact/signals";
import type { Lesson, Verdict } from "../engine/protocol";
import { notify, report } from "./notices";
import { pause } from "./playback";
import { alter } from "./scenario";
import { query } from "./session";
import { catalog, page } from "./store";

type Outcome = Verdict & { answer?: string };

export interface Progress {
  lesson: string;
  step: number;
  /** By step: the answer that was given or the task that is done. */
  outcomes: Record<number, Outcome>;
}

export const progress = signal<Progress | null>(null);

export const lessonNamed = (name: string): Lesson | undefined => catalog.lessons.find((lesson) => lesson.name === name);

export async function startLesson(name: string): Promise<boolean> {
  if (!lessonNamed(name)) {
    notify(`There is no lesson named "${name}".`, true);
    return false;
  }
  page.value = "playground";
  return goToStep({ lesson: name, step: 0, outcomes: {} });
}

/** Puts the scene as the lesson has it at a step, before or after that step's question. */
async function show({ lesson, step }: Progress, answered: boolean): Promise<boolean> {
  pause();
  return (await alter("showLessonStep", { lesson, step, answered })) !== null;
}

export async function goToStep(next: Progress): Promise<boolean> {
  const steps = lessonNamed(next.lesson)?.steps ?? [];
  const skipped = steps[next.step - 1]?.question && !next.outcomes[next.step - 1];
  // Only in the ordinary course may a step build on what the student has on screen.
  const carriesOn = progress.peek()?.step === next.step - 1 && !skipped && !steps[next.step]?.show;
  if (!carriesOn && !(await show(next, next.step in next.outcomes))) return false;
  progress.value = next;
  return true;
}

function settle({ lesson, step }: Progress, outcome: Outcome): void {
  const now = progress.peek();
  if (now?.lesson === lesson) progress.value = { ...now, outcomes: { ...now.outcomes, [step]: outcome } };
}

export async function answerQuestion(at: Progress, answer: string): Promise<void> {
  try {
    settle(at, { ...(await query("answerQuestion", { ...at, answer })).body, answer });
    const { set, reveals } = lessonNamed(at.lesson)?.steps[at.step]?.question ?? {};
    if (set || reveals) await show(at, true);
  } catch (error) {
    report(error);
  }
}

export function checkTask(at: Progress): void {
  query("checkTask", at).then(({ body: done }) => done && settle(at, { right: true, reveal: "" }), report);
}
