// The tab's sweeps, and the one that is open. The async functions are parts of commands, for use in a turn.
import { batch, computed, signal } from "@preact/signals";
import type { Bytes } from "../engine/messages";
import type { SweepSource, SweepView } from "../engine/protocol";
import { fieldsOf } from "../state/links";
import { notify } from "../state/notices";
import { enqueue } from "../state/queue";
import { stopWatching, watch } from "../state/scenario";
import { bytesOf, type Stored, store, uniqueName } from "../state/storage";
import { catalog, page, playing } from "../state/store";
import { Runner } from "./runner";
import { FIRST_PLACE, type Place, viewFields, viewOfLink } from "./view";

export const PAPERS = "papers";

/** The sweeps that come with Gridhop. */
export const BUILT_IN = [
  ...catalog.sweeps,
  {
    name: PAPERS,
    title: "Both papers, rerun",
    about:
      "Each claim beside what Gridhop measures. The AMJE paper leaves much open, so its claims are judged over many sets of assumptions, which can take a few minutes.",
    measure: "",
  },
];

/** A sweep that the tab has opened, with all that is needed to open it again as it was left. */
export interface Sheet {
  /** The name of a built-in sweep, or else its own. */
  id: string;
  title: string;
  source: Stored;
  data: Stored;
  cancelled?: boolean;
  view?: SweepView;
  place?: Place;
}

export const sheets = signal<Sheet[]>([]);
export const sheetId = signal("");
/** Does the runs of the open sheet. It is null until the view is first visited. */
export const runner = signal<Runner | null>(null);

export const sheet = computed((): Sheet | undefined => sheets.value.find(({ id }) => id === sheetId.value));
export const builtIn = computed(() => BUILT_IN.find(({ name }) => name === sheetId.value));

const defaultView = computed((): SweepView | undefined => {
  const view = runner.value?.plans[0]?.view;
  return view && { ...view, measure: builtIn.value?.measure || view.measure };
});
export const view = computed((): SweepView | undefined => sheet.value?.view ?? defaultView.value);

/** It is "" if no link can hold the sweep. */
export const sweepFragment = computed((): string => {
  if (runner.value?.isPapers) return builtIn.value ? `sweep=${PAPERS}` : ""; // a file's figures may not be a rerun's
  const sweep = builtIn.value ? `sweep=${builtIn.value.name}` : runner.value?.plans[0]?.fragment;
  return sweep && view.value && defaultView.value ? sweep + viewFields(view.value, defaultView.value) : "";
});

export function updateSheet(changed: Partial<Sheet>): void {
  sheets.value = sheets.peek().map((other) => (other === sheet.peek() ? { ...other, ...changed } : other));
}

/** Makes a sheet the open one, and goes on with its runs unless they were cancelled. */
function install(next: Runner, id: string): void {
  runner.peek()?.close();
  batch(() => {
    runner.value = next;
    sheetId.value = id;
  });
  if (!sheet.peek()?.cancelled) next.run();
}

export async function showExperiments(): Promise<void> {
  await stopWatching();
  playing.value = false;
  page.value = "experiments";
}

/** Opens a sweep and starts its runs. If it is refused, the one before stays. */
export async function openSweep(source: SweepSource, data = new Uint8Array(), name = ""): Promise<void> {
  const next = await Runner.open(source, data);
  const id = name || (source.file ? uniqueName() : (next.plans[0]?.key as string));
  if (!sheets.peek().some((other) => other.id === id)) {
    const title = [source.file, !next.isPapers && next.plans[0]?.title].filter(Boolean).join(": ");
    const stored = { source: store(new TextEncoder().encode(JSON.stringify(source))), data: store(data) };
    sheets.value = [...sheets.peek(), { id, title, ...stored }];
  }
  await showExperiments();
  install(next, id);
  resume();
  for (const notice of next.notices) notify(notice);
}

/** Opens one of the tab's sheets again, and tells whether there is one of that id. */
export async function openSheet(id: string): Promise<boolean> {
  const wanted = sheets.peek().find((other) => other.id === id);
  if (wanted && (wanted !== sheet.peek() || !runner.peek())) {
    const source = JSON.parse(new TextDecoder().decode(await bytesOf(wanted.source)));
    install(await Runner.open(source, await bytesOf(wanted.data)), id);
  }
  return wanted !== undefined;
}

async function openNamed(name: string): Promise<void> {
  if (await openSheet(name)) await showExperiments();
  else await openSweep(name === PAPERS ? { papers: true } : { link: `sweep=${name}` }, undefined, name);
}

export async function openSweepLink(hash: string): Promise<void> {
  const fields = fieldsOf(hash);
  const name = fields.get("sweep") ?? "";
  await (BUILT_IN.some((preset) => preset.name === name) ? openNamed(name) : openSweep({ link: hash }));
  const [plan, usual] = [runner.peek()?.plans[0], defaultView.peek()];
  if (plan && usual) updateSheet({ view: viewOfLink(fields, plan, usual), place: FIRST_PLACE });
}

export const openSweepFile = (file: string, data: Bytes): Promise<void> => openSweep({ file }, data);

export const chooseSweep = (id: string): Promise<boolean> => enqueue(() => openNamed(id));

export const rerunPapers = (): Promise<boolean> => enqueue(() => openNamed(PAPERS).then(resume));

export function visitExperiments(): Promise<boolean> {
  enqueue(showExperiments); // a command of its own, so that Back works while the sweep is still opening
  return enqueue(() => openNamed(sheetId.peek() || (BUILT_IN[0]?.name as string)));
}

export function resume(): void {
  updateSheet({ cancelled: false });
  runner.peek()?.run();
}

export function cancel(): void {
  updateSheet({ cancelled: true });
  runner.peek()?.stop();
}

export function watchRun(from: Runner, run: number): Promise<boolean> {
  return enqueue(async () => watch({}, (await from.keeper.call("scenarioOfRun", { run })).buffers[0]));
}

/** Opens the first run of a set of assumptions, beside the claim's rival. */
export function watchSet(
  from: Runner,
  at: { paper: number; claim: number; set: number },
  rival: string,
): Promise<boolean> {
  return enqueue(async () =>
    watch({ view: { compare: rival } }, (await from.keeper.call("scenarioOfSet", at)).buffers[0]),
  );
}
