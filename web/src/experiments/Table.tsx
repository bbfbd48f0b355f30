import type { ComponentChildren, JSX } from "preact";
import { ColumnHeads } from "../controls/ColumnHeads";
import type { Figure } from "../engine/protocol";
import type { Shown } from "./plots";
import type { Place } from "./view";

interface Props {
  caption: string;
  columns: string[];
  /** The first cell of each row is its heading. */
  rows: ComponentChildren[][];
}

export function Table({ caption, columns, rows }: Props): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
    <section class="scrolls" tabIndex={0} aria-label={caption}>
      <table class="data">
        <caption>{caption}</caption>
        <ColumnHeads columns={columns} />
        <tbody>
          {rows.map(([heading, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{heading}</th>
              {cells.map((cell, i) => (
                <td key={i}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export const textAt = (figure: Figure, { row, column }: Place): string => figure.entries[row]?.[column]?.text ?? "";

interface FigureProps {
  caption: string;
  figure: Figure;
  shown: Shown;
  cell?(place: Place): ComponentChildren;
}

export function FigureTable({ caption, figure, shown, cell }: FigureProps): JSX.Element {
  return (
    <Table
      caption={caption}
      columns={[figure.rows.label || "Setting", ...shown.columns.map((column) => figure.columns.points[column] ?? "")]}
      rows={shown.rows.map((row) => [
        figure.rows.points[row],
        ...shown.columns.map((column) => cell?.({ row, column }) ?? textAt(figure, { row, column })),
      ])}
    />
  );
}
