// Everything that replaces or alters the scenario.
import type { Answer } from "../engine/client";
import type { Assignment, Bytes, Commands, Source, Update } from "../engine/protocol";
import { type Entry, history, moveTo, present, record } from "./history";
import { notify } from "./notices";
import { pause, play, speed } from "./playback";
import { type CommandOptions, command } from "./session";
import { camera, catalog, currentView, editing, FIT, model, page, playing, presetName, settingAt } from "./store";

type Alteration = "open" | "change" | "act" | "edit" | "showLessonStep";

const shape = (): string =>
  JSON.stringify(["model", "topology.kind", "topology.routers", "topology.height"].map(settingAt));

/** Undo comes back to the moment at which a scenario was left. */
function leave(): void {
  const entry = present();
  if (entry) entry.view = currentView();
}

export async function alter<Op extends Alteration>(
  op: Op,
  args: Commands[Op],
  options: CommandOptions = {},
): Promise<Answer<Update> | null> {
  const before = shape();
  leave();
  const answer = await command(op, args, options);
  if (!answer) return null;
  const source = args as Source;
  presetName.value = (!source.set && source.preset) || "";
  const document = answer.buffers.at(-1) as Bytes;
  record({ document, model: model.peek().name, preset: presetName.peek(), view: answer.body.view }, options.key);
  const isNew = op === "open" || op === "showLessonStep";
  if (isNew) [editing.value, speed.value] = [false, 1];
  if (isNew || (op !== "edit" && shape() !== before)) camera.value = FIT;
  return answer;
}

/** Opens a scenario in the playground. It plays, unless the source names a moment. */
export async function open(source: Source, data?: Bytes): Promise<boolean> {
  if (source.view?.at) pause(); // now, or a frame of playback would queue up behind the opening
  if (!(await alter("open", source, { data }))) return false;
  page.value = "playground";
  if (source.view?.at) pause();
  else play();
  return true;
}

export async function openFile(file: File): Promise<void> {
  if (file.size > catalog.fileBytes) {
    const limit = `${catalog.fileBytes >> 20} MiB`;
    notify(`${file.name} is over the page's limit of ${limit}; the gridhop command reads larger files.`, true);
    return;
  }
  await open({ file: file.name }, new Uint8Array(await file.arrayBuffer()));
}

export async function change(...set: Assignment[]): Promise<boolean> {
  return (await alter("change", { set }, { key: set[0]?.path })) !== null;
}

export async function restore(entry: Entry): Promise<boolean> {
  const before = shape();
  if (!(await command("open", { file: "scenario", view: entry.view }, { data: entry.document }))) return false;
  presetName.value = entry.preset;
  if (shape() !== before && !editing.peek()) camera.value = FIT;
  return true;
}

async function travel(by: number): Promise<void> {
  const { entries, index } = history.peek();
  const entry = entries[index + by];
  if (!entry) return;
  leave();
  moveTo(index + by);
  if (!(await restore(entry))) moveTo(index);
}

export const undo = (): Promise<void> => travel(-1);
export const redo = (): Promise<void> => travel(1);

/** Goes back to a model's latest scenario, or to its first preset. */
export async function showModel(name: string): Promise<void> {
  page.value = "playground";
  if (name === model.peek().name) return;
  const entry = history.peek().entries.findLast((candidate) => candidate.model === name);
  const preset = entry ? entry.preset : catalog.presets.find((candidate) => candidate.model === name)?.name;
  const wasPlaying = playing.peek();
  if ((await open({ preset, file: "scenario", view: entry?.view }, entry?.document)) && wasPlaying) play();
}
