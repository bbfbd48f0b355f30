// Everything that replaces or alters the scenario. The async functions are parts of commands, for use in a turn.

import { batch, computed } from "@preact/signals";
import type { Answer } from "../engine/client";
import type { Bytes } from "../engine/messages";
import type { Assignment, Edit, Operations, Source, Update, View } from "../engine/protocol";
import { type Entry, earlier, history, moveTo, noteView, onScreen, present, record, watched } from "./history";
import { look } from "./looks";
import { notices } from "./notices";
import { type CommandOptions, enqueue, turn } from "./queue";
import { send, type Updating } from "./session";
import { bytesOf, store, uniqueName } from "./storage";
import {
  camera,
  catalog,
  challenge,
  compared,
  editing,
  FIT,
  lessonName,
  model,
  moment,
  page,
  playing,
  settingAt,
  settings,
  speed,
  strategyLabel,
} from "./store";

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

function titleOnScreen(): string {
  const sites = settingAt("sites");
  const [count, thing] = Array.isArray(sites) ? [sites.length, "site"] : [settingAt("topology.routers"), "router"];
  const size = `${count} ${thing}${count === 1 ? "" : "s"}`;
  return `${size}, ${strategyLabel(settings.peek().strategy)}, ${new Date().toLocaleTimeString()}`;
}

/** Whether an operation may put something else in place of what has been drawn or typed. */
function sweepsAway(op: Updating, args: object): boolean {
  if (op === "edit") return (args as Edit).do === "clear";
  if (op === "change") return (args as Assignment).path === "topology.kind" && settingAt("topology.kind") === "custom";
  return op === "importFiles" || op === "showChallenge";
}

/** Changes the scenario on screen, as one step of Undo. */
export async function alter<Op extends Updating>(
  op: Op,
  args: Operations[Op][0],
  data?: Bytes,
): Promise<Answer<Operations[Op][1]>> {
  const carriesOn = !sweepsAway(op, args);
  // A program is kept among the versions of its code, so running one is no reason to keep the scenario.
  const isByHand = carriesOn && (op !== "runProgram" || onScreen.peek()?.title !== undefined);
  const answer = await replace(op, args, data);
  batch(() => {
    keepWatched();
    const title = isByHand ? titleOnScreen() : undefined;
    record({ ...entryOf(answer), title }, { gesture: turn.peek()?.gesture, carriesOn });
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
  const answer = await replace("open", source, data);
  enter(entryOf(answer, answer.body.opened?.preset));
  startAfresh(!source.view?.at);
}

export async function openScene<Op extends "showLessonStep" | "showChallenge">(
  op: Op,
  args: Operations[Op][0],
): Promise<void> {
  enter({ ...entryOf(await replace(op, args)), isScene: true });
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

/** Lets the stopped programs on screen run. They play from the start, unless the view names a moment. */
export function runPrograms(view: Partial<View> = {}): Promise<boolean> {
  return enqueue(async () => {
    const [entry, now] = [onScreen.peek(), moment.peek()?.view];
    if (!entry || !now?.stopped) return;
    const said = notices.peek();
    await restore({ ...entry, view: { ...now, ...view, at: view.at, stopped: false } });
    notices.value = said;
    playing.value = !view.at;
  });
}

/** Brings back an earlier scenario as a new step, so that those after it are not lost. */
export async function revisit(entry: Entry, isScene = false): Promise<void> {
  if (entry.id === present.peek()?.id) return stopWatching();
  await restore(entry);
  enter({ ...entry, isScene });
}

const isAtScene = computed((): boolean => Boolean((lessonName.value || challenge.value) && present.value?.isScene));

export const canUndo = computed((): boolean => watched.value !== null || (history.value.index > 0 && !isAtScene.value));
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

/** Opens a preset by its name, or an earlier scenario by its id. */
export function chooseScenario(chosen: string): Promise<boolean> {
  return enqueue(async () => {
    const entry = earlier.peek().find(({ id }) => id === chosen);
    if (!entry) return open({ preset: chosen, view: { compare: compared.peek() } });
    await revisit(entry);
    startAfresh(false);
  });
}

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
