import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../controls/Problem";
import type { Action } from "../engine/protocol";
import { enqueue } from "../state/queue";
import { alter } from "../state/scenario";
import { playing } from "../state/store";

interface Held {
  text: string;
  /** The engine's suggestion when the text was last used; undefined while it is still being typed. */
  usedAt?: string;
}

/** Something that a card offers to do, with a box for each number that it needs. */
export function ActionForm({ action: { label, step, inputs = [] }, at }: { action: Action; at: string }): JSX.Element {
  // A box follows the engine's suggestion, which playback changes, except while it is in use.
  const [held, setHeld] = useState<Record<string, Held>>({});
  const suggestion = (name: string): string => String(step[name] ?? "");
  const textOf = (name: string): string => {
    const { text, usedAt } = held[name] ?? {};
    return text !== undefined && (usedAt ?? suggestion(name)) === suggestion(name) ? text : suggestion(name);
  };
  const hold = (name: string, value: Held): void => setHeld((all) => ({ ...all, [name]: value }));

  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const typed = inputs.map(({ name }) => ({ path: name, text: String(form.get(name)).trim() }));
    const done = await enqueue(() => alter("act", { step, typed }), { at });
    if (done && !playing.peek()) for (const { path, text } of typed) hold(path, { text, usedAt: suggestion(path) });
  };
  return (
    <form class="action" data-inputs={inputs.length || undefined} onSubmit={submit}>
      <button type="submit">{label}</button>
      {inputs.map(({ name, label }) => (
        <Fragment key={name}>
          <label class="inline">
            {label}
            <input
              name={name}
              type="text"
              autocomplete="off"
              value={textOf(name)}
              onFocus={() => playing.peek() && hold(name, { text: textOf(name) })}
              onInput={(event) => hold(name, { text: event.currentTarget.value })}
            />
          </label>
          <Problem at={at} where={(path) => path.endsWith(`.${name}`)} />
        </Fragment>
      ))}
      <Problem at={at} where={(path) => !inputs.some(({ name }) => path.endsWith(`.${name}`))} />
    </form>
  );
}
