// What the page knows. Commands write it, and components read it.
import { batch, computed, signal } from "@preact/signals";
import type { Bytes } from "../engine/messages";
import type { Exercise, Field, Json, ModelInfo, Opened, Settings, Update } from "../engine/protocol";

export const catalog = CATALOG;

export type Page = "playground" | "experiments";
export const page = signal<Page>("playground");

/** The latest answer; null until the first scenario has opened. */
export const moment = signal<Update | null>(null);
export const opened = signal<Opened>(catalog.first);
/** The time of the run's last step; null while the engine is finding out. */
export const endTime = signal<number | null>(null);

/** The latest frame of each pane, and whether it shows an edit of the network. */
export const frames = signal({ panes: [] as Bytes[], isEdit: false });

/** A centre in the world, and a zoom at which 1 shows everything. Zoom 0 follows the world's size. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

export const FIT: Camera = { x: 0, y: 0, zoom: 0 };
export const camera = signal(FIT);
export const playing = signal(false);
export const speed = signal(1);
export const editing = signal(false);
export const listing = signal(false);
/** The name of the lesson that is open, or "". */
export const lessonName = signal("");
export const challenge = signal<Exercise | null>(null);
/** The editor of programs is open. */
export const writing = signal(false);
/** The parts that embed mode hides; null outside it. */
export const embedded = signal<string[] | null>(null);
/** The share of each download that has arrived. */
export const loading = signal({ worker: 0, viewer: 0 });

export const modelNamed = (name: string): ModelInfo => catalog.models.find((info) => info.name === name) as ModelInfo;

export const settings = computed((): Settings => opened.value.settings);
export const model = computed((): ModelInfo => modelNamed(settings.value.model));
export const compared = computed((): string => moment.value?.view.compare ?? "");

export function stopWriting(): void {
  batch(() => {
    writing.value = false;
    challenge.value = null;
  });
}

export const shows = (part: string): boolean => !embedded.value?.includes(part);

export function fieldAt(path: string, of = model.value): Field | undefined {
  let field: Field | undefined = of.settings;
  for (const name of path.split(".")) field = field?.fields?.find((child) => child.name === name);
  // The open scenario may have programs of its own.
  return field && path === "strategy" && of === model.value ? { ...field, choices: opened.value.strategies } : field;
}

export function settingAt(path: string): Json | undefined {
  let value: Json | undefined = settings.value;
  for (const name of path.split(".")) value = (value as Record<string, Json> | undefined)?.[name];
  return value;
}

export function strategyLabel(name: string): string {
  return fieldAt("strategy")?.choices?.find((choice) => choice.name === name)?.label ?? name;
}
