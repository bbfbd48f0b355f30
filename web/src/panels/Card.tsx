// Lays out what the engine says about one thing.
import type { JSX } from "preact";
import { ColumnHeads } from "../controls/ColumnHeads";
import type { Cell, Fact, Selection, Table } from "../engine/protocol";
import { focusOn } from "../state/scenario";
import { listing } from "../state/store";

export function Facts({ facts, kind }: { facts?: Fact[]; kind: string }): JSX.Element | null {
  if (!facts) return null;
  return (
    <dl class={kind}>
      {facts.map(({ label, text }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

async function select(selection: Selection): Promise<void> {
  await focusOn({ selection });
  listing.value = false;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".inspector h2")?.focus());
}

function CellContent({ cell: { text, note, selects } }: { cell: Cell }): JSX.Element {
  return (
    <>
      {selects ? (
        <button type="button" class="link" onClick={() => select(selects)}>
          {text}
        </button>
      ) : (
        text
      )}
      {note === "stale" && <span aria-hidden="true">!</span>}
      {note && <span class={note === "down" ? undefined : "unseen"}> ({note})</span>}
    </>
  );
}

export function CardTable({ table: { caption, columns, rows } }: { table: Table }): JSX.Element | null {
  if (!rows) return null;
  return (
    <table class="data">
      <caption>{caption}</caption>
      <ColumnHeads columns={columns} />
      <tbody>
        {rows.map((row, i) => (
          <tr key={i} data-note={row[0]?.note}>
            {row.map((cell, j) => {
              const Tag = j === 0 ? "th" : "td";
              return (
                <Tag key={j} data-note={cell.note}>
                  <CellContent cell={cell} />
                </Tag>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
