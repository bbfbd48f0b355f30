// Running the editor's program, and opening a challenge and marking against it. The async functions are parts of commands.
import { batch, signal } from "@preact/signals";
import { Refusal } from "../engine/client";
import type { Bytes } from "../engine/messages";
import type { Exercise, Marks } from "../engine/protocol";
import { reveal } from "../panels/reveal";
import { report } from "../state/notices";
import { toEnd } from "../state/playback";
import { enqueue } from "../state/queue";
import { alter, openScene } from "../state/scenario";
import { cancellable, query } from "../state/session";
import { catalog, challenge, editing, lessonName, model, playing } from "../state/store";
import { keepVersion, type Program } from "./versions";
import { mistake, program, startWriting, topic } from "./writing";

/** The latest marking, with the challenge and the source that it is of. */
export const marks = signal<(Marks & { link: string; source: string }) | null>(null);
export const marking = signal(false);

/** Reads the challenge of a link's field, or else of a file. */
export const readChallenge = async (link: string, data?: Bytes): Promise<Exercise> =>
  (await query("openChallenge", { link }, { data })).body;

export function takeUp(exercise: Exercise): void {
  batch(() => {
    lessonName.value = "";
    challenge.value = exercise;
    startWriting();
  });
}

export async function openChallenge(link: string, data?: Bytes): Promise<void> {
  const exercise = await readChallenge(link, data);
  const isStrangers = link !== "" && !catalog.challenges.some(({ name }) => name === link);
  await openScene("showChallenge", { link: exercise.link, stopped: isStrangers });
  takeUp(exercise);
}

export const startChallenge = (name: string): Promise<boolean> => enqueue(() => openChallenge(name));

const runIn =
  (scenario: number, seed?: number) =>
  ({ source }: Program): Promise<unknown> =>
    alter("showChallenge", { link: challenge.peek()?.link, source, scenario, seed });

/** A challenge's program runs in whatever scenario is open, so that it can be tried anywhere in its model. */
function runWhereItCan(text: Program): Promise<unknown> {
  const wanted = challenge.peek()?.model ?? model.peek().name;
  return wanted === model.peek().name ? alter("runProgram", { name: text.name, source: text.source }) : runIn(0)(text);
}

/** Keeps the editor's program and runs it. It returns the program, or shows a mistake at its line. */
export async function launch(openWith = runWhereItCan): Promise<Program | undefined> {
  const text = program.peek();
  if (text?.topic !== topic.peek()) return undefined; // the editor has moved on since the button was pressed
  keepVersion(text, "ran");
  mistake.value = null;
  try {
    await openWith(text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    mistake.value = { line: error.line, text: error.message };
    return undefined;
  }
  batch(() => {
    editing.value = false;
    playing.value = true;
  });
  reveal(document.querySelector(".panes")); // on a phone it is below the editor
  return text;
}

export const run = (): Promise<boolean> => enqueue(() => launch());

export const watchSeed = (scenario: number, seed: number): Promise<boolean> =>
  enqueue(() => launch(runIn(scenario, seed)));

async function mark(link: string, marked: Program): Promise<void> {
  const { source } = marked;
  const { body } = await cancellable("Checking", (options) => query("markChallenge", { link, source }, options));
  if (body.passed) keepVersion(marked, "passed");
  if (challenge.peek()?.link !== link) return;
  const { stop } = body;
  marks.value = { ...body, link, source };
  if (stop) mistake.value = { ...stop, visit: () => watchSeed(stop.scenario, stop.seed).then(toEnd) };
}

/** The marking starts in its turn, and then lets later commands pass. */
export function check(): Promise<boolean> {
  return enqueue(async () => {
    const link = challenge.peek()?.link;
    if (!link || marking.peek()) return;
    marks.value = null;
    const ran = await launch();
    if (!ran) return;
    marking.value = true;
    mark(link, ran)
      .catch(report)
      .finally(() => {
        marking.value = false;
      });
  });
}
