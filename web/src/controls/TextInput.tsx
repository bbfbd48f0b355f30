import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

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
  const [answered, setAnswered] = useState({ text: "" });
  useLayoutEffect(() => {
    const box = input.current as HTMLInputElement;
    const isTyping = box === document.activeElement && ![box.defaultValue, answered.text].includes(box.value);
    box.defaultValue = value;
    if (!isTyping) box.value = value;
  }, [value, answered]);
  return (
    <input
      ref={input}
      id={id}
      type="text"
      autocomplete="off"
      aria-label={label}
      aria-describedby={describedBy}
      placeholder={placeholder}
      onChange={async ({ currentTarget: { value: text } }) => {
        await onCommit(text.trim());
        setAnswered({ text });
      }}
    />
  );
}
