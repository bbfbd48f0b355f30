import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  value: string;
  /** Resolves when the text has been accepted or refused. Either way the input then shows `value`. */
  onCommit(text: string): Promise<unknown>;
  id?: string;
  label?: string;
  describedBy?: string;
  placeholder?: string;
}

/** An input that the page's frequent redraws leave alone while someone types in it. */
export function TextInput({ value, onCommit, id, label, describedBy, placeholder }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const latest = useRef(value);
  latest.current = value;
  useLayoutEffect(() => {
    if (input.current) Object.assign(input.current, { value, defaultValue: value });
  }, [value]);
  return (
    <input
      ref={input}
      id={id}
      type="text"
      autocomplete="off"
      aria-label={label}
      aria-describedby={describedBy}
      placeholder={placeholder}
      onChange={async ({ currentTarget }) => {
        const typed = currentTarget.value;
        await onCommit(typed.trim());
        requestAnimationFrame(() => {
          if (currentTarget.value === typed) currentTarget.value = latest.current;
        });
      }}
    />
  );
}
