import { signal } from "@preact/signals";
import type { Lesson, Verdict } from "../engine/protocol";
import { notify, report } from "./notices";
import { pause, seek } from "./playback";
import { alter, change } from "./scenario";
import { query } from "./session";
import { catalog, page } from "./store";

export interface Progress {
  lesson: string;
  step: number;
  /** By step: the answer that was given or the task that is done. */
  outcomes: Record<number, Verdict>;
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

export async function goToStep(next: Progress): Promise<boolean> {
  if (lessonNamed(next.lesson)?.steps[next.step]?.show) {
    pause();
    if (!(await alter("showLessonStep", next))) return false;
  }
  progress.value = next;
  return true;
}

function settle({ lesson, step }: Progress, outcome: Verdict): void {
  const now = progress.peek();
  if (now?.lesson === lesson) progress.value = { ...now, outcomes: { ...now.outcomes, [step]: outcome } };
}

export async function answerQuestion(at: Progress, answer: string): Promise<void> {
  try {
    settle(at, (await query("answerQuestion", { ...at, answer })).body);
    const { set, reveals } = lessonNamed(at.lesson)?.steps[at.step]?.question ?? {};
    if (set) await change(...set);
    if (reveals) seek(reveals);
  } catch (error) {
    report(error);
  }
}

export function checkTask(at: Progress): void {
  query("checkTask", at).then(({ body: done }) => done && settle(at, { right: true, reveal: "" }), report);
}
