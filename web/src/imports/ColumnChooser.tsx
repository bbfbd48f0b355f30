import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../controls/IconButton";
import { ManualLink } from "../controls/ManualLink";
import { Problem } from "../controls/Problem";
import { capitalised, problem } from "../state/notices";
import { type Asking, answerWith, asking, leaveOut } from "./importFiles";
import "./imports.css";

const ROLES = { topology: "Links of a network", sites: "Sites", workload: "Jobs", outages: "Outages" };

/** Shows the first rows of a table, and asks what they mean. */
export function ColumnChooser(): JSX.Element | null {
  const question = asking.value;
  return question && <Chooser key={question} question={question} />;
}

function Chooser({ question }: { question: Asking }): JSX.Element {
  const { doubt, about, chosen } = question;
  const [role, setRole] = useState(doubt.role);
  const [hasHeader, setHasHeader] = useState(doubt.hasHeader);
  // Each meaning's column, from 1.
  const [columns, setColumns] = useState(doubt.known[role] ?? {});
  const meanings = doubt.meanings[role] ?? [];
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    problem.value = null;
    dialog.current?.showModal();
  }, []);

  const chooseRole = (next: string): void => {
    setRole(next);
    setColumns(doubt.known[next] ?? {});
  };
  const chooseMeaning = (column: number, meaning: string): void => {
    const others = Object.entries(columns).filter(([, place]) => place !== column);
    setColumns(Object.fromEntries([...others, [meaning, column]]));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const given = meanings.map(({ name }) => [name, columns[name] ? `#${columns[name]}` : ""]);
    answerWith(question, { role, columns: Object.fromEntries(given), noHeader: !hasHeader });
  };
  const cancel = (): void => {
    if (asking.peek() === question) asking.value = null;
  };
  const places = Array.from({ length: Math.max(...doubt.rows.map((row) => row.length)) }, (_, i) => i + 1);

  return (
    <dialog ref={dialog} class="sheet chooser" aria-labelledby="chooser-title" onClose={cancel}>
      <form onSubmit={submit}>
        <header>
          <h2 id="chooser-title">What is in {about.file.name}?</h2>
          <IconButton icon="close" label="Cancel" onClick={cancel} />
        </header>
        <p>
          {doubt.cause && `${capitalised(doubt.cause)}. `}Choose a meaning above each column that should be read.{" "}
          <ManualLink to="files">About files</ManualLink>
        </p>
        <div class="choices">
          <label class="inline">
            The rows are
            <select required autofocus value={role} onChange={(event) => chooseRole(event.currentTarget.value)}>
              <option value="" disabled>
                Choose…
              </option>
              {Object.entries(ROLES).map(([name, label]) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <label class="inline">
            <input type="checkbox" checked={hasHeader} onChange={() => setHasHeader(!hasHeader)} />
            The first row is a header
          </label>
        </div>
        <div class="rows">
          <table class="data" aria-label="The first rows">
            <thead>
              <tr>
                {places.map((column) => (
                  <td key={column}>
                    <select
                      aria-label={`Column ${column}`}
                      disabled={!role}
                      value={meanings.find(({ name }) => columns[name] === column)?.name ?? ""}
                      onChange={(event) => chooseMeaning(column, event.currentTarget.value)}
                    >
                      <option value="">Not read</option>
                      {meanings.map(({ name, label }) => (
                        <option key={name} value={name}>
                          {label}
                        </option>
                      ))}
                    </select>
                  </td>
                ))}
              </tr>
            </thead>
            <tbody>
              {doubt.rows.map((row, i) => {
                const Cell = hasHeader && i === 0 ? "th" : "td";
                return (
                  <tr key={row}>
                    {places.map((column) => (
                      <Cell key={column}>{row[column - 1]}</Cell>
                    ))}
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
        <Problem at="columns" />
        <div class="choices">
          <span class="spacer" />
          {chosen.length > 1 && (
            <button type="button" onClick={() => leaveOut(question)}>
              Leave this file out
            </button>
          )}
          <button type="submit" class="primary">
            Open
          </button>
        </div>
      </form>
    </dialog>
  );
}
