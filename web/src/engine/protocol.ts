// Generated from wasm/session by "go run ./scripts types". Do not edit.

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };
export type Settings = { model: string; strategy: string; [name: string]: Json };

/** Each operation's arguments and answer. */
export interface Operations {
  act: [ActArgs, Update];
  answerQuestion: [LessonArgs, Verdict];
  change: [Assignment, Update];
  checkTask: [LessonArgs, TaskState];
  compare: [{ strategy?: string; }, Update];
  describeBase: [object, Base];
  describePrograms: [{ model?: string; }, Toolkit];
  doRuns: [SweepArgs, object];
  edit: [Edit, Update];
  examineFile: [Upload, Doubt];
  export: [{ detail?: boolean; }, object];
  exportSweep: [SweepArgs, object];
  findFault: [object, Fault];
  focus: [FocusArgs, Update];
  graphml: [object, object];
  importFiles: [{ files?: Upload[]; }, Imported];
  instant: [object, string];
  jump: [{ mark?: string; back?: boolean; }, Update];
  keepRuns: [SweepArgs, number];
  kindOfFile: [object, string];
  listAccounts: [object, Account[]];
  markChallenge: [{ link?: string; source?: string; }, Marks];
  open: [Source, Update];
  openChallenge: [{ link?: string; }, Exercise];
  openLesson: [{ link?: string; }, Lesson];
  openSweeps: [SweepSource, OpenedSweeps];
  overview: [{ search?: string; page?: number; }, Card[]];
  pendingRuns: [SweepArgs, number[]];
  play: [{ speed?: number; }, Update];
  programsOfLink: [{ link?: string; }, Listing[]];
  reproduce: [{ format?: string; }, Reproduction];
  runProgram: [{ name?: string; source?: string; }, Update];
  scenarioOfRun: [SweepArgs, object];
  scenarioOfSet: [{ paper?: number; claim?: number; set?: number; }, object];
  seek: [{ at?: string; }, Update];
  showChallenge: [ChallengeArgs, Update];
  showLessonStep: [LessonArgs, Update];
  step: [object, Update];
  survey: [object, number];
  sweepFigure: [SweepArgs, Figure];
  sweepReadings: [SweepArgs, Readings];
  sweepRecipe: [SweepArgs, Recipe];
}

export interface Account {
  role: string;
  lines: string[];
}

export interface ActArgs {
  step?: Record<string, Json>;
  typed?: Assignment[];
}

export interface Action {
  label: string;
  step: Record<string, Json>;
  inputs?: Input[];
}

export interface Aim {
  scenario: number;
  name: string;
  words: string;
}

export interface Assignment {
  path: string;
  value?: Json;
  text?: string;
}

export interface Assumption {
  path: string;
  label: string;
  range: string;
}

export interface Audit {
  at: number;
  wrong: number;
}

export interface Base {
  model: string;
  strategy: string;
  about: string;
  variables: Variable[];
  samples: number;
}

export interface Card {
  title: string;
  facts?: Fact[];
  formulas?: Fact[];
  actions?: Action[];
  tables?: Table[];
  pages?: number;
  values?: { resources?: number[]; latency?: number };
}

export interface Catalog {
  models: ModelInfo[];
  presets: Preset[];
  sweeps: SweepPreset[];
  lessons: Lesson[];
  challenges: Heading[];
  first: Opened;
  seeds: number;
  fileBytes: number;
}

export interface Cell {
  text: string;
  note?: string;
  selects?: Selection;
}

export interface ChallengeArgs {
  link?: string;
  source?: string;
  stopped?: boolean;
  scenario?: number;
  seed?: number;
}

export interface ChangedSite {
  site: number;
  availability: number;
  since: number;
}

export interface Charts {
  series: ({ from: number; to: number } & Record<string, number | null>)[] | null;
  histogram?: HopCount[];
  tables?: TableState;
  services?: Service[];
  game?: Game;
  optimum?: Grouping;
  changed?: ChangedSite[];
}

export interface Check {
  path: string;
  is?: Json;
  oneOf?: Json[];
  atLeast?: number;
  atMost?: number;
}

export interface Choice {
  name: string;
  label: string;
  help: string;
}

export interface Condition {
  path: string;
  is?: Json;
  oneOf?: Json[];
  atLeast?: number;
  atMost?: number;
  some?: Check[];
}

export interface Cut {
  path: string;
  is: string;
  value: Json;
}

export interface Doubt {
  cause: string;
  rows: string[][];
  role: string;
  known: Record<string, Record<string, number>>;
  hasHeader: boolean;
  meanings: Record<string, Meaning[]>;
}

export interface Edit {
  do: 'add' | 'place' | 'move' | 'nudge' | 'link' | 'delete' | 'resources' | 'latency' | 'clear';
  router?: string;
  other?: string;
  picked?: Pick[];
  x?: number;
  y?: number;
  resources?: string;
  latency?: string;
}

export interface Entry {
  n: number;
  mean: number | null;
  low: number | null;
  high: number | null;
  text: string;
}

export interface Example {
  name: string;
  model: string;
  title: string;
  source: string;
}

export interface Exercise {
  link: string;
  model: string;
  title: string;
  statement: string[];
  hint: string;
  starter: string;
  seeds: number;
  aims: Aim[];
}

export interface ExtraGauge {
  name: string;
  better: number;
  label?: string;
}

export interface Fact {
  label: string;
  text: string;
}

export interface Fault {
  line: number;
  text: string;
}

export interface Field {
  name?: string;
  kind: string;
  label?: string;
  unit?: string;
  help?: string;
  default?: Json;
  optional?: boolean;
  min?: number;
  max?: number;
  usual?: number[];
  levels?: Level[];
  choices?: Choice[];
  when?: string;
  clears?: string;
  fields?: Field[];
  item?: Field;
}

export interface Figure {
  title: string;
  note: string;
  scale: string;
  measure: SweepMeasure;
  rows: Legend;
  columns: Legend;
  entries: Entry[][];
  log?: LogScale;
  unseen?: string;
  influences?: Influence[][];
  stated?: number;
}

export interface Finding {
  claim: string;
  measure: string;
  unit: string;
  stated: string;
  measured: Entry;
  verdict: string;
  brief: string;
}

export interface FocusArgs {
  selection?: Selection;
  pick?: Pick;
  pane?: number;
  type?: number;
  resend?: boolean;
}

export interface Game {
  service: number;
  threshold: number;
  curve: Trade[];
}

export interface Gauge {
  name: string;
  better: number;
}

export interface Grade {
  met: boolean;
  figure: string;
  worstSeed: number;
}

export interface Grouping {
  threshold: number;
  adh: number;
  most: number;
  services: number[][];
}

export interface Heading {
  name: string;
  title: string;
  goal: string;
}

export interface HopCount {
  hops: number;
  count: number;
}

export interface Imported {
  view: View;
  reached: string;
  time: number;
  ended: boolean;
  seconds: number;
  panes: PaneInfo[];
  opened: Opened | null;
  messages: string[];
  refusal: string;
}

export interface Influence {
  path: string;
  share: number;
  matters: boolean;
  tooFew?: boolean;
}

export interface Input {
  name: string;
  label: string;
}

export interface Judgement {
  claim: string;
  measure: string;
  unit: string;
  stated: string;
  measured: Entry;
  verdict: string;
  brief: string;
  atDefaults?: string;
  share?: number;
  reason?: string;
  decidedBy?: Cut[];
  chart?: Figure;
  watch?: Viewing;
}

export interface Legend {
  label: string;
  points: string[];
  numbers: number[] | null;
  scale: string;
  log?: LogScale;
  against?: string;
  levels?: string[];
}

export interface Lesson {
  name: string;
  order: number;
  title: string;
  goal: string;
  steps: LessonStep[];
}

export interface LessonArgs {
  lesson?: string;
  answer?: string;
  step?: number;
  answered?: boolean;
}

export interface LessonStep {
  text: string;
  show?: Json;
  question?: Question;
  task?: Task;
}

export interface Level {
  name: string;
  value: number;
}

export interface Listing {
  name: string;
  source: string;
}

export interface LogScale {
  ticks: number[];
  knee?: number;
}

export interface Marks {
  passed: boolean;
  grades: Grade[];
  stop: Stopped | null;
}

export interface Meaning {
  name: string;
  label: string;
}

export interface Measure {
  name: string;
  label: string;
  unit: string;
  value: number | null;
}

export interface ModelInfo {
  name: string;
  label: string;
  item: string;
  controls: string[];
  headline: string[];
  gauges: Gauge[];
  settings: Field;
  marks: string[];
}

export interface OpenSettings {
  sweep: string;
  seeds: number;
  assumptions: Assumption[];
}

export interface Opened {
  settings: Settings;
  strategies: Choice[];
  controls: string[];
  remarks: Remarks;
  fragment: string;
  linkProblem: string;
  notices: string[];
  preset: string;
}

export interface OpenedSweeps {
  papers: boolean;
  plans: Plan[];
  notices: string[];
}

export interface PaneInfo {
  strategy: string;
  ended: boolean;
  sentences: string[];
  measures: Measure[];
  idle?: string[];
  extra?: ExtraGauge[];
  charts: Charts;
  card: Card | null;
  type?: number;
}

export interface Pick {
  kind?: number;
  index?: number;
  other?: number;
}

export interface Plan {
  key: string;
  title: string;
  about: string;
  legends: Legend[];
  ranges: Assumption[];
  measures: SweepMeasure[];
  headline: string[];
  view: SweepView;
  runs: number;
  done: number;
  fragment: string;
  linkProblem: string;
}

export interface Preset {
  name: string;
  model: string;
  title: string;
  about: string;
  scenario?: Json;
}

export interface Question {
  ask: string;
  hint: string;
  answer: string;
  within?: number;
  because: string;
  set?: Json;
  reveals?: string;
}

export interface Range {
  path: string;
  from?: number;
  to?: number;
  scale?: string;
  values?: Json[];
}

export interface Reading {
  run: number;
  seed: number;
  values: string;
  value: number | null;
}

export interface Readings {
  readings: Reading[];
  finished: number;
  notices: string[];
}

export interface Recipe {
  strategies: string[];
  axes: RecipeAxis[];
  seeds: string;
  samples?: string;
}

export interface RecipeAxis {
  path: string;
  values: string;
  label?: string;
  points?: Json[];
  range?: Range;
  sampling?: string;
}

export interface ReferenceEntry {
  name: string;
  parameters?: string[];
  help: string;
}

export interface ReferenceSection {
  name: string;
  entries: ReferenceEntry[];
}

export interface Remarks {
  help: Record<string, string>;
  warning: string;
}

export interface Reproduction {
  version: number;
  revision: number;
  set?: Json;
  papers: Rerun[];
  progress?: Json[];
}

export interface Rerun {
  title: string;
  sweep: string;
  seeds: number;
  conclusion?: string;
  claims: Judgement[];
  figures: Figure[];
  open?: OpenSettings;
  sensitivity?: Variant[];
}

export interface Selection {
  kind?: string;
  id?: string;
  other?: string;
  pane?: number;
}

export interface Service {
  sites: string[];
  availability: number;
  measuredAvailability: number | null;
  threshold: number;
  fallsShort: boolean;
  atCeiling: boolean;
  capacity: number;
  b: number;
  k: number;
  bestPrice: number;
  price: number;
  demand: number;
  utility: number;
}

export interface Source {
  preset?: string;
  link?: string;
  file?: string;
  set?: Assignment[];
  view?: Partial<View>;
}

export interface Stopped {
  line: number;
  text: string;
  scenario: number;
  seed: number;
}

export interface SweepArgs {
  sweep?: number;
  runs?: number[];
  run?: number;
  row?: number;
  column?: number;
  view?: SweepView;
  format?: string;
}

export interface SweepMeasure {
  name: string;
  label: string;
  unit: string;
}

export interface SweepPreset {
  name: string;
  title: string;
  about: string;
  measure: string;
}

export interface SweepSource {
  papers?: boolean;
  link?: string;
  recipe?: Recipe;
  file?: string;
}

export interface SweepView {
  measure: string;
  rows: number;
  columns: number;
  at: number[];
  minus: number | null;
  against?: string;
}

export interface Table {
  caption: string;
  columns: string[];
  rows?: Cell[][];
}

export interface TableState {
  own: boolean;
  inFlight: number;
  audits?: Audit[];
}

export interface Task {
  do: string;
  when: Condition[];
  by?: string[];
}

export interface TaskState {
  done: boolean;
  snag: string;
}

export interface Toolkit {
  reference: ReferenceSection[];
  examples: Example[];
}

export interface Trade {
  availability: number;
  price: number;
  demand: number;
  utility: number;
}

export interface Update {
  view: View;
  reached: string;
  time: number;
  ended: boolean;
  seconds: number;
  panes: PaneInfo[];
  opened: Opened | null;
}

export interface Upload {
  name: string;
  size: number;
  role?: string;
  columns?: Record<string, string>;
  noHeader?: boolean;
}

export interface Variable {
  group: string;
  path: string;
  label: string;
  unit: string;
  values: string;
  condition: string;
}

export interface Variant {
  label: string;
  values: Json;
  claims: Finding[];
}

export interface Verdict {
  right: boolean;
  reveal: string;
}

export interface View {
  selection: Selection;
  type: number;
  at: string;
  compare: string;
  own: number;
  stopped?: boolean;
}

export interface Viewing {
  label: string;
  values: Json;
  rival: string;
}
