import * as Plot from "@observablehq/plot";
import type { Entry, Figure, Legend, LogScale, Reading } from "../engine/protocol";
import { formatNumber } from "../format";
import type { Place } from "./view";

const COLOURS = ["near", "bad", "good", "detour", "stale", "ink", "muted"].map((name) => `var(--${name})`);
const SYMBOLS = ["circle", "square", "triangle", "diamond", "star", "cross", "wye"] as const;

/** A later line is drawn over an earlier one, which shows through its gaps. */
const DASHES = ["none", "9 5", "3 5", "12 4 2 4", "1.5 6", "6 10", "14 12"];

/** As many series as can be told apart, and as many rows as fit a screen. More come page by page. */
export const COLUMNS_SHOWN = COLOURS.length;
export const ROWS_SHOWN = 12;
const MOST_POINTS_ON_A_LINE = 200;
const MOST_DOTS = 2048;

/** The rows and columns on the page, by their places in a figure. */
export interface Shown {
  rows: number[];
  columns: number[];
}

export const whole = ({ rows, columns }: Figure): Shown => ({
  rows: [...rows.points.keys()],
  columns: [...columns.points.keys()],
});

export type Picture = Plot.PlotOptions & { height: number };

interface Datum extends Entry, Place {}

interface Half extends Datum {
  end: number;
}

const LINE = 18;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;
const colourOf = ({ column }: { column: number }): string => COLOURS[column % COLUMNS_SHOWN] as string;
const hasMean = ({ mean }: Entry): boolean => mean !== null;
const hasWidth = ({ low, high }: Entry): boolean => low !== high;
/** Each round of the colours gets other symbols, so that a saved chart of many series has no two alike. */
const symbolOf = (column: number): Plot.SymbolName =>
  SYMBOLS[(column + Math.floor(column / COLUMNS_SHOWN)) % SYMBOLS.length] as Plot.SymbolName;

/** Makes each shape of a mark clickable. The tables offer the same by keyboard. */
function clicks<T>(data: T[], onClick?: (datum: T) => void): Plot.MarkOptions {
  if (!onClick) return {};
  return {
    className: "clickable",
    render(index, scales, values, dimensions, context, next) {
      const group = next?.(index, scales, values, dimensions, context) ?? null;
      for (const [i, shape] of [...(group?.children ?? [])].entries()) {
        shape.addEventListener("click", () => onClick(data[index[i] as number] as T));
      }
      return group;
    },
  };
}

function dataOf(figure: Figure, { rows, columns }: Shown): Datum[] {
  return rows.flatMap((row) => columns.map((column) => ({ ...(figure.entries[row]?.[column] as Entry), row, column })));
}

export const nameOf = ({ rows, columns }: Figure, { row, column }: Place): string =>
  [rows.label && `${rows.label} ${rows.points[row]}`, columns.label && columns.points[column]]
    .filter(Boolean)
    .join("; ");

const tip = (figure: Figure) => (datum: Datum) => `${nameOf(figure, datum)}: ${datum.text}`;

/**
 * With a knee far below its ticks, symlog is log, but labels every tick that it is given.
 * An interval may reach past the ticks, so it is clamped, and `intervals` ends it with an arrowhead.
 */
function logScale({ ticks, knee }: LogScale): Plot.ScaleOptions {
  const [first, last] = [ticks[0] as number, ticks.at(-1)];
  return { type: "symlog", constant: knee ?? first / 1000, domain: [first, last], ticks, clamp: true };
}

/** Each interval as two halves from its mean. One ends in a cap at its value, or in an arrowhead where it leaves the scale. */
function intervals(
  { log }: Figure,
  data: Datum[],
  draw: (halves: Half[], ending: Plot.MarkerOptions & Plot.MarkOptions) => Plot.Markish,
): Plot.Markish {
  const halves = data
    .filter(hasWidth)
    .flatMap((datum) => [datum.low, datum.high].map((end) => ({ ...datum, end: end as number })));
  const runsOff = ({ end }: Half): boolean => !!log && (end < Math.min(...log.ticks) || end > Math.max(...log.ticks));
  return [
    draw(
      halves.filter((half) => !runsOff(half)),
      { markerEnd: "tick" },
    ),
    draw(halves.filter(runsOff), { markerEnd: "arrow", strokeWidth: 2 }),
  ];
}

/** A linear one starts from 0, and goes some way from it even if every value is 0. */
function valueScale(figure: Figure, data: Datum[]): Plot.ScaleOptions {
  const domain = data.some(({ mean, high }) => mean || high) ? undefined : [0, 1];
  const spacing = figure.log ? logScale(figure.log) : { zero: true, nice: true, domain };
  return { label: figure.scale, labelArrow: "none", grid: true, ...spacing };
}

function rowScale({ log, levels }: Legend): Plot.ScaleOptions {
  if (levels) return { domain: [-0.5, levels.length - 0.5], ticks: [...levels.keys()] };
  return log ? logScale(log) : { nice: true };
}

/** A purely logarithmic scale has no 0. */
const zeroOf = ({ log }: Figure): number[] => (log && !log.knee ? [] : [0]);

/** Inside the picture, so that a saved file has it too. Long names get a line each. */
function legend(figure: Figure, shown: Shown): { marginTop: number; marks: Plot.Markish[] } {
  const columns = figure.columns.label ? shown.columns : [];
  const abreast = longest(figure, shown) > 24 ? 1 : 2;
  const marginTop = 30 + Math.ceil(columns.length / abreast) * LINE;
  const marks = columns.map((column, i) => {
    const dy = Math.floor(i / abreast) * LINE + 8 - marginTop;
    const at = { frameAnchor: "top-left", dx: (i % abreast) * 170 - 40, dy } as const;
    return [
      Plot.dot([0], { ...at, symbol: symbolOf(column), stroke: colourOf({ column }), r: 4 }),
      Plot.text([figure.columns.points[column]], {
        ...at,
        dx: at.dx + 10,
        lineAnchor: "middle",
        lineWidth: abreast === 1 ? 27 : 12,
        textOverflow: "ellipsis",
        fill: "var(--ink)",
      }),
    ];
  });
  return { marginTop, marks };
}

/** Sampled sets are bare dots. Other rows are joined by lines, and have intervals. */
function upright(figure: Figure, numbers: number[], shown: Shown, onClick?: (place: Place) => void): Picture {
  const { against, levels, log } = figure.rows;
  const rows = numbers.length > (against ? MOST_DOTS : MOST_POINTS_ON_A_LINE) ? shown.rows : [...numbers.keys()];
  const x = ({ row }: Datum): number => numbers[row] as number;
  const data = dataOf(figure, { ...shown, rows }).sort((a, b) => x(a) - x(b));
  const [joined, dots] = [against ? [] : data, data.filter(hasMean)];
  const stated = figure.stated === undefined ? [] : [figure.stated];
  const { marginTop, marks } = legend(figure, shown);
  return {
    height: 280 + marginTop,
    marginTop,
    marginLeft: 48,
    marginRight: 16,
    marginBottom: 40,
    x: {
      ...rowScale(figure.rows),
      label: figure.rows.scale,
      labelAnchor: "center",
      labelArrow: "none",
      inset: 10,
      tickFormat: (value) => levels?.[value] ?? (log ? compact : formatNumber)(value),
    },
    y: { ...valueScale(figure, data), label: null, tickFormat: compact },
    color: { type: "identity" },
    marks: [
      Plot.text([figure.scale], { frameAnchor: "top-left", dx: -46, dy: -24 }),
      Plot.ruleY(zeroOf(figure), { strokeOpacity: 0.5 }),
      Plot.ruleY(stated, { strokeDasharray: "4 3" }),
      Plot.text(stated, { y: Plot.identity, text: () => "The paper", frameAnchor: "right", dy: -8 }),
      shown.columns.map((column) =>
        Plot.line(
          joined.filter((datum) => datum.column === column),
          { x, y: "mean", stroke: colourOf({ column }), strokeDasharray: DASHES[column % COLUMNS_SHOWN] },
        ),
      ),
      intervals(figure, joined, (halves, ending) =>
        Plot.ruleX(halves, { x, y1: "mean", y2: "end", stroke: colourOf, strokeWidth: 1.5, ...ending }),
      ),
      Plot.dot(dots, {
        x,
        y: "mean",
        symbol: ({ column }: Datum) => symbolOf(column),
        r: against ? 3 : 4,
        stroke: colourOf,
        fill: "transparent",
        title: tip(figure),
        ...clicks(dots, onClick),
      }),
      marks,
    ],
  };
}

/**
 * Lying down, so that long names fit, and with each series named at its bar.
 * A logarithmic scale has no 0 to start bars from, so it gets dots.
 */
function bars(figure: Figure, shown: Shown, onClick?: (place: Place) => void): Picture {
  const data = dataOf(figure, shown);
  const at = { fy: "row", y: "column" };
  const known = data.filter(hasMean);
  const shape = { ...at, x: "mean", fill: colourOf, title: tip(figure), ...clicks(known, onClick) };
  const rowHeight = Math.max(2, shown.columns.length) * LINE + 12;
  return {
    height: Math.max(120, shown.rows.length * rowHeight) + 64,
    marginTop: 24,
    marginLeft: figure.rows.label ? 96 : 16,
    marginRight: figure.columns.label ? 8 + 6 * Math.min(20, longest(figure, shown)) : 16,
    marginBottom: 40,
    x: { ...valueScale(figure, data), labelAnchor: "center", tickSpacing: 70, tickFormat: compact },
    y: { axis: null, domain: shown.columns, padding: 0.15 },
    fy: { axis: null, domain: shown.rows, padding: 0.14 },
    color: { type: "identity" },
    marks: [
      figure.rows.label
        ? [
            Plot.axisFy({ anchor: "left", label: null, lineWidth: 7.5, tickFormat: (row) => figure.rows.points[row] }),
            Plot.text([figure.rows.label], { fy: () => shown.rows[0], frameAnchor: "top-left", dx: -94, dy: -22 }),
          ]
        : null,
      figure.log ? Plot.dot(known, { ...shape, r: 5 }) : Plot.barX(known, shape),
      Plot.ruleX(zeroOf(figure), { strokeOpacity: 0.5 }),
      intervals(figure, data, (halves, ending) =>
        Plot.ruleY(halves, { ...at, x1: "mean", x2: "end", stroke: "var(--ink)", pointerEvents: "none", ...ending }),
      ),
      // A name beside no bar would read as a value of 0.
      Plot.text(
        data.filter((datum) => !hasMean(datum)),
        {
          ...at,
          frameAnchor: "left",
          dx: 6,
          text: (datum: Datum) => `${figure.columns.points[datum.column]}: ${datum.text}`,
        },
      ),
      Plot.text(figure.columns.label ? known : [], {
        ...at,
        x: ({ mean, high }: Datum) => Math.max(figure.log?.ticks[0] ?? 0, high ?? mean ?? 0),
        text: ({ column }: Datum) => figure.columns.points[column],
        textAnchor: "start",
        dx: figure.log ? 9 : 6,
        lineWidth: 11,
        textOverflow: "ellipsis",
      }),
    ],
  };
}

const longest = (figure: Figure, { columns }: Shown): number =>
  Math.max(...columns.map((column) => figure.columns.points[column]?.length ?? 0));

export function picture(figure: Figure, shown: Shown, onClick?: (place: Place) => void): Picture {
  return figure.rows.numbers ? upright(figure, figure.rows.numbers, shown, onClick) : bars(figure, shown, onClick);
}

export function scatter(readings: Reading[], scale: string, column: number, onClick: (run: Reading) => void): Picture {
  return {
    height: 240,
    marginTop: 28,
    marginLeft: 48,
    marginRight: 16,
    marginBottom: 40,
    x: {
      label: "Seed",
      labelAnchor: "center",
      labelArrow: "none",
      inset: 10,
      tickFormat: (seed) => (Number.isInteger(seed) ? String(seed) : ""),
    },
    y: { label: scale, labelArrow: "none", grid: true, nice: true, inset: 6, tickFormat: compact },
    marks: [
      Plot.dot(readings, {
        x: "seed",
        y: "value",
        r: 5,
        fill: colourOf({ column }),
        fillOpacity: 0.75,
        title: ({ seed, value, values }: Reading) => `Seed ${seed}: ${formatNumber(value)}\n${values}`,
        ...clicks(readings, onClick),
      }),
    ],
  };
}

/** A file of its own, with a title, and the theme's colours written out for programs that lack CSS variables. */
export function toSVG(title: string, notes: string[], options: Picture): string {
  const width = 760;
  const heading = 28 + notes.length * LINE;
  const svg = Plot.plot({ ...options, width, style: { font: "12px sans-serif" } });
  const add = (name: string, attributes: Record<string, string | number>): Element => {
    const element = document.createElementNS(svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    svg.prepend(element);
    return element;
  };
  const box = { x: -8, y: -heading, width: width + 16, height: options.height + heading + 8 };
  for (const [i, note] of notes.entries()) {
    add("text", { y: (i + 2) * LINE - heading, "text-anchor": "start" }).textContent = note;
  }
  add("text", { y: LINE - heading, "text-anchor": "start", "font-weight": "bold", fill: "var(--ink)" }).textContent =
    title;
  add("rect", { ...box, fill: "var(--canvas)" });
  const root = { viewBox: Object.values(box).join(" "), width: box.width, height: box.height, color: "var(--muted)" };
  for (const [key, value] of Object.entries(root)) svg.setAttribute(key, String(value));
  const theme = getComputedStyle(document.documentElement);
  return new XMLSerializer()
    .serializeToString(svg)
    .replace(/="var\((--\w+)\)"/g, (_, name) => `="${theme.getPropertyValue(name)}"`);
}
