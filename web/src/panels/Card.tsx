// Lays out what the engine says about one thing.
import type { JSX } from "preact";
import { ColumnHeads } from "../controls/ColumnHeads";
import type { Action, Cell, Fact, Selection, Table } from "../engine/protocol";
import { notify } from "../state/notices";
import { alter } from "../state/scenario";
import { command } from "../state/session";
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

function act(event: SubmitEvent, { step, inputs = [] }: Action): void {
  event.preventDefault();
  const form = new FormData(event.currentTarget as HTMLFormElement);
  const typed = inputs.map(({ name }) => [name, String(form.get(name)).trim()] as const);
  const wrong = typed.find(([, text]) => !Number.isFinite(Number(text)));
  if (wrong) notify(`${wrong[0]}: "${wrong[1]}" is not a number`, true);
  else
    alter("act", { ...step, ...Object.fromEntries(typed.map(([name, text]) => [name, text ? Number(text) : null])) });
}

export function ActionForm({ action }: { action: Action }): JSX.Element {
  return (
    <form class="action" data-inputs={action.inputs?.length} onSubmit={(event) => act(event, action)}>
      <button type="submit">{action.label}</button>
      {action.inputs?.map(({ name, label }) => (
        <label key={name} class="inline">
          {label}
          <input name={name} type="text" inputMode="decimal" defaultValue={String(action.step[name] ?? "")} />
        </label>
      ))}
    </form>
  );
}

async function select(selection: Selection): Promise<void> {
  await command("focus", { selection });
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
