import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../controls/Problem";
import type { Action } from "../engine/protocol";
import { enqueue } from "../state/queue";
import { alter } from "../state/scenario";
import { playing } from "../state/store";

/** Something that a card offers to do, with a box for each number that it needs. */
export function ActionForm({ action: { label, step, inputs = [] }, at }: { action: Action; at: string }): JSX.Element {
  // A box follows the engine's suggestion, which playback changes, except from being typed in until being used.
  const [held, setHeld] = useState<Record<string, string>>({});
  const used = useRef(false);
  const suggestions = inputs.map(({ name }) => String(step[name] ?? ""));
  useLayoutEffect(() => {
    if (used.current && !playing.peek()) setHeld({});
  }, [suggestions.join()]);
  const textOf = (name: string): string => held[name] ?? String(step[name] ?? "");
  const hold = (name: string, text: string): void => {
    used.current = false;
    setHeld((all) => ({ ...all, [name]: text }));
  };

  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const typed = inputs.map(({ name }) => ({ path: name, text: String(form.get(name)).trim() }));
    used.current = true;
    await enqueue(() => alter("act", { step, typed }), { at });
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
              onFocus={() => playing.peek() && hold(name, textOf(name))}
              onInput={(event) => hold(name, event.currentTarget.value)}
            />
          </label>
          <Problem at={at} where={(path) => path.endsWith(`.${name}`)} />
        </Fragment>
      ))}
      <Problem at={at} where={(path) => !inputs.some(({ name }) => path.endsWith(`.${name}`))} />
    </form>
  );
}
