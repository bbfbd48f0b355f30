import type { JSX } from "preact";
import type { Assumption, Figure, Influence } from "../engine/protocol";
import { Table } from "./Table";

function Share({ influence }: { influence?: Influence }): JSX.Element {
  if (!influence) return <small>no figure</small>;
  if (!influence.matters) return <small>{influence.tooFew ? "too few sets to tell" : "not seen"}</small>;
  return (
    <>
      <meter value={influence.share} aria-hidden="true" />
      {Math.round(100 * influence.share)}%
    </>
  );
}

interface Props {
  figure: Figure;
  columns: number[];
  ranges: Assumption[];
}

/** Which ranges each series of a figure of sampled sets depends on. */
export function Dependence({ figure, columns, ranges }: Props): JSX.Element {
  return (
    <Table
      caption={`What “${figure.title}” depends on: the share of its variance over the sets that goes with one range alone`}
      columns={["Range", ...columns.map((column) => figure.columns.points[column] ?? "")]}
      rows={ranges.map(({ path, label, range }) => [
        <span key="range">
          {label} <small>{range}</small>
        </span>,
        ...columns.map((column) => (
          <Share key={column} influence={figure.influences?.[column]?.find((other) => other.path === path)} />
        )),
      ])}
    />
  );
}
