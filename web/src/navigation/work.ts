// Saves a tab's work, and resumes it after a reload or a return by Back.
import { batch, type Signal } from "@preact/signals";
import { draft } from "../experiments/draft";
import { sheetId, sheets } from "../experiments/study";
import { marks } from "../programs/challenges";
import { program } from "../programs/writing";
import { presenting } from "../state/appearance";
import { earlier, history, noteView, onScreen, stopPrograms, watched } from "../state/history";
import { adoptProgress, lessonStep, ownLessons, type Progress } from "../state/lessons";
import { restore } from "../state/scenario";
import { webStorage } from "../state/storage";
import { camera, challenge, editing, endTime, lessonName, page, playing, speed, writing } from "../state/store";
import { offer } from "./offer";

/** All that is saved. Each must hold only what JSON can. */
const WORK: Record<string, Signal<unknown>> = {
  history,
  watched,
  earlier,
  lessonStep,
  ownLessons,
  program,
  sheets,
  sheetId,
  draft,
};
/** Saved too, and set only once the scenario is back. */
const MODE: Record<string, Signal<unknown>> = {
  page,
  lessonName,
  editing,
  playing,
  speed,
  camera,
  presenting,
  writing,
  challenge,
  marks,
  offer,
};

export interface Saved {
  /** The entry of the browser's history, and its fragment, at which the work was left. */
  stop: string;
  fragment: string;
  /** The engine had run the scenario to its end, so its programs are known to finish. */
  hasEnded?: boolean;
  values: Record<string, unknown>;
}

export function savedWork(owner: string): Saved | undefined {
  return webStorage("sessionStorage", (storage) => JSON.parse(storage.getItem(`gridhop ${owner}`) ?? ""));
}

export function saveWork(owner: string, stop: string, fragment: string): void {
  noteView();
  const values = Object.fromEntries(Object.entries({ ...WORK, ...MODE }).map(([name, state]) => [name, state.peek()]));
  const saved: Saved = { stop, fragment, hasEnded: endTime.peek() !== null, values };
  webStorage("sessionStorage", (storage) => storage.setItem(`gridhop ${owner}`, JSON.stringify(saved)));
}

export async function resumeWork({ hasEnded, values }: Saved): Promise<void> {
  const set = (states: typeof WORK): void =>
    batch(() => {
      for (const [name, state] of Object.entries(states)) state.value = values[name] ?? state.peek();
    });
  set(WORK);
  if (values.progresses) adoptProgress(values.progresses as Record<string, Progress>, String(values.lessonName));
  if (!hasEnded) stopPrograms();
  const entry = onScreen.peek();
  if (entry) await restore(entry);
  set(MODE);
}
