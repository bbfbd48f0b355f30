// What the page knows. The engine's answers write it, and components read it.
import { computed, signal } from "@preact/signals";
import type { Camera } from "../canvas/viewer";
import type { Field, Json, ModelInfo, Opened, Settings, Update, View } from "../engine/protocol";

export const catalog = CATALOG;

export const page = signal<"playground" | "experiments">("playground");

/** The latest answer; null until the first scenario has opened. */
export const moment = signal<Update | null>(null);
export const opened = signal<Opened>({ settings: catalog.first, fragment: "", linkProblem: "", notices: [] });
/** The preset's name, while the scenario is exactly that preset. */
export const presetName = signal(catalog.presets[0]?.name ?? "");
/** The time of the run's last step; null while the engine is finding out. */
export const endTime = signal<number | null>(null);

export const FIT: Camera = { x: 0, y: 0, zoom: 0 };
export const camera = signal(FIT);
export const playing = signal(false);
export const editing = signal(false);
export const listing = signal(false);
/** The parts that embed mode hides; null outside it. */
export const embedded = signal<string[] | null>(null);
/** The share of each download that has arrived. */
export const loading = signal({ worker: 0, viewer: 0 });

export const settings = computed((): Settings => opened.value.settings);
export const model = computed(() => catalog.models.find(({ name }) => name === settings.value.model) as ModelInfo);
export const isDiscovery = computed((): boolean => model.value.name === "discovery");
export const compared = computed((): string => moment.value?.view.compare ?? "");

export const currentView = (): Partial<View> => moment.peek()?.view ?? {};

export const shows = (part: string): boolean => !embedded.value?.includes(part);

export function fieldAt(path: string): Field | undefined {
  let field: Field | undefined = model.value.settings;
  for (const name of path.split(".")) field = field?.fields?.find((child) => child.name === name);
  return field;
}

export function settingAt(path: string): Json | undefined {
  let value: Json | undefined = settings.value;
  for (const name of path.split(".")) value = (value as Record<string, Json> | undefined)?.[name];
  return value;
}

export function strategyLabel(name: string): string {
  return fieldAt("strategy")?.choices?.find((choice) => choice.name === name)?.label ?? name;
}
