// Everything that replaces or alters the scenario. The async functions are parts of commands, for use in a turn.

import { batch, computed } from "@preact/signals";
import type { Answer } from "../engine/client";
import type { Bytes } from "../engine/messages";
import type { Assignment, Operations, Source, Update } from "../engine/protocol";
import { type Entry, history, moveTo, noteView, present, record, watched } from "./history";
import { look } from "./looks";
import { type CommandOptions, enqueue, turn } from "./queue";
import { send, type Updating } from "./session";
import { bytesOf, store, uniqueName } from "./storage";
import { camera, catalog, compared, editing, FIT, lessonName, model, page, playing, settingAt, speed } from "./store";

const shape = (): string =>
  JSON.stringify(["model", "topology.kind", "topology.routers", "topology.height"].map(settingAt));

/** Sends what gives the engine another scenario, and fits the camera and the mode to it. */
async function replace<Op extends Updating>(
  op: Op,
  args: Operations[Op][0],
  data?: Bytes,
): Promise<Answer<Operations[Op][1]>> {
  noteView();
  const before = shape();
  const answer = await send(op, args, data);
  if (!look.peek().hasNetwork) editing.value = false;
  if (shape() !== before && (op === "change" || !editing.peek())) camera.value = FIT;
  return answer;
}

function entryOf({ body, buffers }: Answer<Update>, preset = ""): Entry {
  return {
    id: uniqueName(),
    document: store(buffers.at(-1) as Bytes),
    model: model.peek().name,
    preset,
    view: body.view,
  };
}

/** Changes the scenario on screen, as one step of Undo. */
export async function alter<Op extends Updating>(
  op: Op,
  args: Operations[Op][0],
  data?: Bytes,
): Promise<Answer<Operations[Op][1]>> {
  const answer = await replace(op, args, data);
  batch(() => {
    keepWatched();
    record(entryOf(answer), turn.peek()?.gesture);
  });
  return answer;
}

/** Makes the run that is being watched, if any, the playground's own scenario. */
export function keepWatched(): void {
  const run = watched.peek();
  if (run) record(run);
  watched.value = null;
}

/** Sets the playground as a new scenario finds it. */
export function startAfresh(plays: boolean): void {
  batch(() => {
    page.value = "playground";
    playing.value = plays;
    editing.value = false;
    speed.value = 1;
    camera.value = FIT;
  });
}

function enter(entry: Entry): void {
  batch(() => {
    watched.value = null;
    record(entry);
  });
}

/** Opens a scenario in the playground. It plays, unless the source names a moment. */
export async function open(source: Source, data?: Bytes): Promise<void> {
  enter(entryOf(await replace("open", source, data), source.preset));
  startAfresh(!source.view?.at);
}

export async function openScene(step: Operations["showLessonStep"][0]): Promise<void> {
  enter({ ...entryOf(await replace("showLessonStep", step)), isScene: true });
  startAfresh(false);
}

/** Shows a run of a sweep, and leaves the playground's own scenario as it is. */
export async function watch(source: Source, data?: Bytes): Promise<void> {
  watched.value = entryOf(await replace("open", source, data));
  lessonName.value = "";
  startAfresh(true);
}

export async function stopWatching(): Promise<void> {
  const own = present.peek();
  if (!watched.peek() || !own) return;
  await restore(own);
  watched.value = null;
  playing.value = false;
}

export async function restore(entry: Entry): Promise<void> {
  await replace("open", { view: entry.view }, await bytesOf(entry.document));
}

/** Brings back an earlier scenario as a new step, so that those after it are not lost. */
export async function revisit(entry: Entry, isScene = false): Promise<void> {
  if (entry.id === present.peek()?.id) return stopWatching();
  await restore(entry);
  enter({ ...entry, isScene });
}

export const canUndo = computed(
  (): boolean => watched.value !== null || (history.value.index > 0 && !(lessonName.value && present.value?.isScene)),
);
export const canRedo = computed(
  (): boolean => !watched.value && history.value.index < history.value.entries.length - 1,
);

async function travel(by: number): Promise<void> {
  if (watched.peek()) return stopWatching();
  const { entries, index } = history.peek();
  await restore(entries[index + by] as Entry);
  moveTo(index + by);
}

export const undo = (): Promise<boolean> => enqueue(() => canUndo.peek() && travel(-1));
export const redo = (): Promise<boolean> => enqueue(() => canRedo.peek() && travel(1));

export const change = (assignment: Assignment, options: CommandOptions): Promise<boolean> =>
  enqueue(() => alter("change", assignment), options);

export const choosePreset = (preset: string): Promise<boolean> =>
  enqueue(() => open({ preset, view: { compare: compared.peek() } }));

export const compareWith = (strategy: string): Promise<boolean> =>
  enqueue(() => send("compare", { strategy }), { at: "compare" });

export const focusOn = (focus: Operations["focus"][0]): Promise<boolean> => enqueue(() => send("focus", focus));

/** Goes back to a model's latest scenario, or to its first preset. */
export function showModel(name: string): Promise<boolean> {
  return enqueue(async () => {
    await stopWatching();
    if (name !== model.peek().name) {
      const { entries, index } = history.peek();
      const entry = entries.slice(0, index + 1).findLast((candidate) => candidate.model === name);
      await (entry ? revisit(entry) : open({ preset: catalog.presets.find((preset) => preset.model === name)?.name }));
    }
    page.value = "playground";
  });
}
