// Opening a challenge, and marking the editor's program against it. The async functions are parts of commands.
import { batch, signal } from "@preact/signals";
import type { Bytes } from "../engine/messages";
import type { Marks } from "../engine/protocol";
import { report, withProgress } from "../state/notices";
import { toEnd } from "../state/playback";
import { enqueue } from "../state/queue";
import { alter, startAfresh } from "../state/scenario";
import { query } from "../state/session";
import { lessonName, model } from "../state/store";
import { challenge, launch, mistake, type Program, program, runHere, startWriting } from "./writing";

/** The latest marking, with the challenge and the source that it is of. */
export const marks = signal<(Marks & { link: string; source: string }) | null>(null);
export const marking = signal(false);

/** Opens the challenge of a link's field, or else of a file. */
export async function openChallenge(link: string, data?: Bytes): Promise<void> {
  const { body } = await query("openChallenge", { link }, { data });
  await alter("showChallenge", { link: body.link });
  batch(() => {
    startAfresh(false);
    lessonName.value = "";
    challenge.value = body;
    startWriting();
  });
}

export const startChallenge = (name: string): Promise<boolean> => enqueue(() => openChallenge(name));

const runIn =
  (scenario: number, seed?: number) =>
  ({ source }: Program): Promise<unknown> =>
    alter("showChallenge", { link: challenge.peek()?.link, source, scenario, seed });

/** A challenge's program runs in whatever scenario is open, so that it can be tried anywhere in its model. */
function runWhereItCan(text: Program): Promise<unknown> {
  const wanted = challenge.peek()?.model ?? model.peek().name;
  return wanted === model.peek().name ? runHere(text) : runIn(0)(text);
}

export const run = (): Promise<boolean> => enqueue(() => launch(runWhereItCan));

export const watchSeed = (scenario: number, seed: number): Promise<boolean> =>
  enqueue(() => launch(runIn(scenario, seed)));

/** The program runs first, so that the link holds what is handed in. */
export function handIn(): Promise<boolean> {
  return enqueue(async () => {
    if (!(await launch(runWhereItCan))) return;
    const share = document.getElementById("open-share");
    share?.focus();
    share?.click();
  });
}

async function mark(link: string, source: string): Promise<void> {
  const wish = new AbortController();
  const { body } = await withProgress(
    "Checking",
    () => wish.abort(),
    (onProgress) => query("markChallenge", { link, source }, { signal: wish.signal, onProgress }),
  );
  if (challenge.peek()?.link !== link) return;
  const { stop } = body;
  marks.value = { ...body, link, source };
  if (stop) mistake.value = { ...stop, visit: () => watchSeed(stop.scenario, stop.seed).then(toEnd) };
}

/** The marking starts in its turn, and then lets later commands pass. */
export function check(): Promise<boolean> {
  return enqueue(async () => {
    const [link, source] = [challenge.peek()?.link, program.peek()?.source];
    if (!link || source === undefined || marking.peek()) return;
    marks.value = null;
    if (!(await launch(runWhereItCan))) return;
    marking.value = true;
    mark(link, source)
      .catch(report)
      .finally(() => {
        marking.value = false;
      });
  });
}
