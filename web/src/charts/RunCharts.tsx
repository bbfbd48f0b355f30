import { axisY, dot, gridY, line, type PlotOptions, rectY, ruleX, ruleY } from "@observablehq/plot";
import type { JSX } from "preact";
import type { Charts, PaneInfo, TableState } from "../engine/protocol";
import { formatNumber } from "../format";
import { groupBy } from "../groupBy";
import { model } from "../state/store";
import { Chart } from "./Chart";

const COLOURS = ["var(--near)", "var(--detour)"];
const FRAME = { marginTop: 8, marginRight: 10, marginBottom: 20, marginLeft: 38 };
const MOST_BARS = 40;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const percent = new Intl.NumberFormat("en", { style: "percent" }).format;
type Format = typeof compact;

const valueAxis = (tickFormat: Format): PlotOptions["marks"] => [
  gridY({ ticks: 3 }),
  axisY({ ticks: 3, tickFormat, label: null, tickSize: 0 }),
  ruleY([0], { strokeOpacity: 0.4 }),
];

/** Plot rounds the step, and so may draw half as many again as it is asked for. */
const ticksIn = (room: number, longest: string): number =>
  Math.max(2, Math.min(8, Math.floor((room - FRAME.marginLeft - FRAME.marginRight) / (12 * longest.length + 12))));

function Figure({ title, options }: { title: string; options(width: number): PlotOptions }): JSX.Element {
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <Chart label={`Chart: ${title}`} options={options} />
    </figure>
  );
}

/** With two panes, each bar's place is shared, the first pane on the left. */
function histogram(panes: PaneInfo[], room: number): PlotOptions {
  const most = Math.max(6, ...panes.map(({ charts }) => charts.histogram?.at(-1)?.hops ?? 0));
  const width = Math.ceil(most / MOST_BARS);
  const bars = panes.flatMap(({ charts }, pane) =>
    [...groupBy(charts.histogram ?? [], ({ hops }) => Math.floor((hops - 1) / width))].map(([bin, items]) => ({
      from: 0.5 + width * (bin + 0.08 + (0.84 * pane) / panes.length),
      count: items.reduce((sum, { count }) => sum + count, 0),
      colour: COLOURS[pane],
    })),
  );
  const to = ({ from }: { from: number }): number => from + (0.84 * width) / panes.length;
  return {
    ...FRAME,
    x: {
      domain: [0.5, most + width - 0.5],
      label: null,
      ticks: Math.min(most, ticksIn(room, String(most))),
      tickFormat: "d",
    },
    y: { domain: [0, Math.max(3, ...bars.map(({ count }) => count))] },
    color: { type: "identity" },
    marks: [valueAxis(compact), rectY(bars, { x1: "from", x2: to, y: "count", fill: "colour" })],
  };
}

type Point = { at: number; value: number };

/** One line for each pane, on an axis of time that ends with the longer run. */
function lines(panes: PaneInfo[], points: Point[][], tickFormat: Format, least: number): PlotOptions {
  return {
    ...FRAME,
    x: {
      domain: [0, Math.max(...panes.map(({ charts }) => charts.series?.at(-1)?.to ?? 1))],
      label: null,
      tickSpacing: 50,
      tickFormat: compact,
    },
    y: { domain: [0, Math.max(least, ...points.flat().map(({ value }) => value))] },
    marks: [
      valueAxis(tickFormat),
      points.map((own, pane) => [
        line(own, { x: "at", y: "value", stroke: COLOURS[pane], strokeDasharray: pane ? "4 3" : undefined }),
        dot(own, { x: "at", y: "value", fill: COLOURS[pane], r: 1.8 }),
      ]),
    ],
  };
}

function overTime(panes: PaneInfo[], measure: string, tickFormat: Format, least: number): PlotOptions {
  const pointsOf = ({ charts }: PaneInfo): Point[] =>
    (charts.series ?? []).flatMap(({ from, [measure]: value }) => (value == null ? [] : { at: from, value }));
  return lines(panes, panes.map(pointsOf), tickFormat, least);
}

/** Windows widen as a run goes on, so their messages are shown as a rate. */
function traffic(panes: PaneInfo[]): PlotOptions {
  const pointsOf = ({ charts }: PaneInfo): Point[] =>
    (charts.series ?? []).map(({ from, to, messages }) => ({ at: from, value: (messages ?? 0) / (to - from) }));
  return lines(panes, panes.map(pointsOf), compact, 3);
}

function wrongEntries(panes: PaneInfo[]): PlotOptions {
  const pointsOf = ({ charts }: PaneInfo): Point[] =>
    (charts.tables?.audits ?? []).map(({ at, wrong }) => ({ at, value: wrong }));
  return lines(panes, panes.map(pointsOf), compact, 3);
}

function standing({ inFlight }: TableState): string {
  return inFlight === 0 ? "tables settled" : `${formatNumber(inFlight)} in flight`;
}

function gameCurve({ curve, threshold }: NonNullable<Charts["game"]>, measure: string): PlotOptions {
  return {
    ...FRAME,
    x: { label: null, ticks: [0, 0.5, 1], tickFormat: String },
    marks: [
      valueAxis(compact),
      line(curve, { x: "availability", y: measure, stroke: COLOURS[0], strokeWidth: 2 }),
      ruleX([threshold], { stroke: "var(--ink)", strokeDasharray: "3 2" }),
    ],
  };
}

type Props = { panes: PaneInfo[] };

const BY_MODEL: Record<string, (props: Props) => JSX.Element> = { discovery: RequestCharts, jobs: JobCharts };

export function RunCharts(props: Props): JSX.Element | undefined {
  const OwnCharts = BY_MODEL[model.value.name];
  return OwnCharts && <OwnCharts {...props} />;
}

function RequestCharts({ panes }: Props): JSX.Element {
  const own = panes.flatMap(({ charts: { tables } }) => (tables?.own ? tables : []));
  if (own.length > 0) {
    const standings = [...new Set(own.map(standing))];
    return (
      <>
        <Figure title={`Messages a time unit (${standings.join(", ")})`} options={() => traffic(panes)} />
        {own[0]?.audits && <Figure title="Wrong entries, by time" options={() => wrongEntries(panes)} />}
      </>
    );
  }
  return (
    <>
      <Figure title="Satisfied requests, by hops" options={(room) => histogram(panes, room)} />
      <Figure title="Mean hops, by time" options={() => overTime(panes, "meanHops", compact, 3)} />
    </>
  );
}

function JobCharts({ panes }: Props): JSX.Element {
  const charts = panes.map((pane) => pane.charts).find(({ game }) => game);
  return (
    <>
      <Figure title="Rejection rate, by time (s)" options={() => overTime(panes, "rejectionRate", percent, 0.1)} />
      {charts?.game && <Game game={charts.game} atCeiling={charts.services?.[charts.game.service - 1]?.atCeiling} />}
    </>
  );
}

function Game({ game, atCeiling }: { game: NonNullable<Charts["game"]>; atCeiling?: boolean }): JSX.Element {
  return (
    <figure class="game">
      <figcaption>
        Service {game.service}, by availability: threshold {formatNumber(game.threshold)}
        {atCeiling && " (the ceiling)"}
      </figcaption>
      {["price", "demand", "utility"].map((measure) => (
        <Figure key={measure} title={measure} options={() => gameCurve(game, measure)} />
      ))}
    </figure>
  );
}
