// The page's end of wasm/session/ops_sweep.go.
import type { Assignment } from "../engine/protocol";

/** As a point, the mean over an axis; as an axis, none. */
export const ALL = -1;

export interface SweepPreset {
  name: string;
  title: string;
  about: string;
  measure: string;
}

export interface SweepSource {
  papers?: boolean;
  link?: string;
  /** The name of the file that is sent as the call's data. */
  file?: string;
  /** The call's data is the scenario. */
  build?: { set: Assignment[]; seeds: number; axes: { path: string; values: string }[] };
}

export interface Legend {
  label: string;
  points: string[];
  numbers: number[] | null;
  scale: string;
}

export interface Named {
  name: string;
  label: string;
  unit: string;
}

export interface SweepView {
  measure: string;
  rows: number;
  columns: number;
  at: number[];
  minus: number | null;
}

export interface Plan {
  legends: Legend[];
  measures: Named[];
  headline: [failures: string, main: string];
  view: SweepView;
  runs: number;
  done: number;
  fragment: string;
  linkProblem: string;
  notices: string[];
}

export interface Entry {
  mean: number | null;
  low: number | null;
  high: number | null;
  text: string;
}

export interface Figure {
  title: string;
  note: string;
  scale: string;
  measure: Named;
  rows: Legend;
  columns: Legend;
  entries: Entry[][];
}

export interface Place {
  row: number;
  column: number;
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
}

export interface Finding {
  claim: string;
  measure: string;
  stated: string;
  measured: Entry;
  verdict: string;
  brief: string;
}

export interface Rerun {
  title: string;
  sweep: string;
  seeds: number;
  claims: Finding[];
  figures: Figure[];
  sensitivity?: { label: string; claims: Finding[] }[];
}

export type Format = "json" | "csv";

declare module "../engine/protocol" {
  interface Queries {
    listSweeps: [object, { presets: SweepPreset[]; seeds: number }];
    openSweeps: [SweepSource, [Plan, ...Plan[]]];
    pendingRuns: [{ sweep: number }, number[]];
    doRuns: [{ runs: number[] }, null];
    keepRuns: [{ sweep: number }, number];
    sweepFigure: [{ view: SweepView }, Figure];
    sweepReadings: [{ view: SweepView } & Place, Readings];
    scenarioOfRun: [{ run: number }, null];
    exportSweep: [{ format: Format }, null];
    reproduce: [{ format?: Format }, { papers: Rerun[] }];
  }
}
