// How a sweep is being looked at, and the fields of a link that say so.
import type { Plan, SweepView } from "../engine/protocol";

/** As a point, the mean over an axis; as an axis, none. */
export const ALL = -1;

/** The axis of a sweep's sampled sets, if it has ranges. */
export const SETS = 0;

/** An entry of a figure. */
export interface Place {
  row: number;
  column: number;
}

export const FIRST_PLACE: Place = { row: 0, column: 0 };

/** Writes what differs from the usual view, each field after an ampersand. */
export function viewFields(view: SweepView, usual: SweepView): string {
  const field = (name: string, key: keyof SweepView): string =>
    String(view[key]) === String(usual[key]) ? "" : `&${name}=${view[key]}`;
  return [
    field("measure", "measure"),
    field("by", "rows"),
    field("series", "columns"),
    field("points", "at"),
    field("minus", "minus"),
    field("against", "against"),
  ].join("");
}

/** Reverses viewFields. A field that does not fit the sweep is passed over. */
export function viewOfLink(fields: URLSearchParams, { legends, measures, ranges }: Plan, usual: SweepView): SweepView {
  const indexIn = (list: unknown[] | undefined, text?: string | null): number | undefined =>
    /^\d+$/.test(text ?? "") && Number(text) < (list?.length ?? 0) ? Number(text) : undefined;
  const rows = indexIn(legends, fields.get("by")) ?? usual.rows;
  const columns = indexIn(legends, fields.get("series")) ?? usual.columns;
  const axes = rows === columns ? usual : { rows, columns };
  const points = fields.get("points")?.split(",") ?? [];
  return {
    measure: measures.find(({ name }) => name === fields.get("measure"))?.name ?? usual.measure,
    rows: axes.rows,
    columns: axes.columns,
    at: legends.map((legend, axis) => indexIn(legend.points, points[axis]) ?? ALL),
    minus: indexIn(legends[axes.columns]?.points, fields.get("minus")) ?? null,
    against: ranges.find(({ path }) => path === fields.get("against"))?.path,
  };
}
