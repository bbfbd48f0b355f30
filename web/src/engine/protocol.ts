// The page's end of wasm/session/protocol.go.

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };
export type Settings = { model: string; strategy: string; [name: string]: Json };

export interface Choice {
  name: string;
  label: string;
  help: string;
}

export interface Field {
  name: string;
  kind: "integer" | "number" | "boolean" | "text" | "pair" | "list" | "group" | "either";
  label?: string;
  unit?: string;
  help?: string;
  default?: Json;
  optional?: boolean;
  min?: number;
  max?: number;
  usual?: [number, number];
  levels?: { name: string; value: number }[];
  choices?: Choice[];
  when?: string;
  clears?: string;
  fields?: Field[];
  item?: Field;
}

export interface ModelInfo {
  name: string;
  label: string;
  settings: Field;
  marks: string[];
}

export interface Preset {
  name: string;
  model: string;
  title: string;
  about: string;
}

export interface LessonStep {
  text: string;
  show?: Json;
  question?: { ask: string; hint: string; set?: Assignment[]; reveals?: string };
  task?: { do: string };
}

export interface Lesson {
  name: string;
  title: string;
  goal: string;
  steps: LessonStep[];
}

export interface Catalog {
  models: ModelInfo[];
  presets: Preset[];
  lessons: Lesson[];
  /** The first preset's settings, so that the controls can be shown before the engine has loaded. */
  first: Settings;
  fileBytes: number;
}

export interface Selection {
  kind?: string;
  id?: string;
  other?: string;
}

export interface View {
  selection: Selection;
  type: number;
  /** "time:step" */
  at: string;
  compare: string;
  own: number;
}

export interface Cell {
  text: string;
  note?: string;
  selects?: Selection;
}

export interface Table {
  caption: string;
  columns: string[];
  rows: Cell[][] | null;
}

export interface Fact {
  label: string;
  text: string;
}

export interface Action {
  label: string;
  step: Record<string, Json>;
  inputs?: { name: string; label: string }[];
}

export interface Card {
  title: string;
  facts?: Fact[];
  formulas?: Fact[];
  actions?: Action[];
  tables?: Table[];
  pages?: number;
  values?: { resources?: number[]; x?: number; y?: number };
}

export interface Measure {
  name: string;
  label: string;
  unit: string;
  value: number | null;
}

export interface Charts {
  series: ({ from: number; to: number } & Record<string, number | null>)[];
  histogram?: { hops: number; count: number }[];
  services?: { sites: string[]; atCeiling: boolean }[] | null;
  game?: { service: number; threshold: number; curve: Record<string, number>[] } | null;
  optimum?: { threshold: number; adh: number; most: number } | null;
}

export interface PaneInfo {
  strategy: string;
  sentences: string[];
  measures: Measure[];
  charts: Charts;
  card: Card | null;
  type?: number;
}

export interface Opened {
  settings: Settings;
  fragment: string;
  linkProblem: string;
  notices: string[];
}

export interface Update {
  view: View;
  time: number;
  ended: boolean;
  seconds: number;
  panes: PaneInfo[];
  opened: Opened | null;
}

/** Text is read as the command line reads it; with neither text nor value the setting is left out. */
export interface Assignment {
  path: string;
  value?: Json;
  text?: string;
}

export interface Pick {
  kind: number;
  index: number;
  other: number;
}

export interface Edit {
  do: "add" | "move" | "link" | "delete" | "resources";
  router?: string;
  other?: string;
  /** What was pointed at, in place of router and other. */
  picked?: Pick[];
  x?: number;
  y?: number;
  resources?: string;
}

export interface Source {
  preset?: string;
  link?: string;
  /** The name of the file that is sent as the call's data. */
  file?: string;
  set?: Assignment[];
  view?: Partial<View>;
}

interface StepOfLesson {
  lesson: string;
  step: number;
}

export interface Verdict {
  right: boolean;
  reveal: string;
}

/** The arguments of the operations that answer with an Update. Only one may be under way. */
export interface Commands {
  open: Source;
  change: { set: Assignment[] };
  act: Record<string, Json>;
  edit: Edit;
  compare: { strategy: string };
  play: { speed: number };
  step: object;
  seek: { at?: string; end?: boolean };
  jump: { mark: string; back: boolean };
  focus: { selection?: Selection; pick?: Pick; type?: number; resend?: boolean };
  showLessonStep: StepOfLesson & { answered: boolean };
}

/** Each operation's arguments and answer. Other modules may add to it. */
export interface Queries {
  survey: [object, number];
  overview: [{ search: string; page: number }, Card];
  export: [{ detail: boolean }, null];
  graphml: [object, null];
  answerQuestion: [StepOfLesson & { answer: string }, Verdict];
  checkTask: [StepOfLesson, boolean];
}

export type Operations = Queries & { [Op in keyof Commands]: [Commands[Op], Update] };

export type Bytes = Uint8Array<ArrayBuffer>;

export type ToWorker = { id: number; op: string; args: string; data: Bytes } | { cancel: number };

export type FromWorker =
  | { id: number; body: string; buffers: Bytes[] }
  | { id: number; error: string }
  | { id: number; progress: number }
  | { loaded: number }
  | { stopped: string };
