import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Shows a choice while its command is on its way, and then the true value, whether or not the command succeeded. */
export function usePending<T>(value: T, onChoose: (chosen: T) => Promise<unknown>): [T, (chosen: T) => Promise<void>] {
  const [pending, setPending] = useState<{ chosen: T } | null>(null);
  const choose = async (chosen: T): Promise<void> => {
    const mine = { chosen };
    setPending(mine);
    await onChoose(chosen);
    setPending((latest) => (latest === mine ? null : latest));
  };
  return [pending ? pending.chosen : value, choose];
}

interface Props {
  value: string;
  onChoose(value: string): Promise<unknown>;
  id?: string;
  label?: string;
  describedBy?: string;
  children: ComponentChildren;
}

export function Select({ value, onChoose, id, label, describedBy, children }: Props): JSX.Element {
  const [shown, choose] = usePending(value, onChoose);
  const select = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => {
    // With nothing selected a list reads "", so Preact would take the empty value for set.
    if (select.current?.selectedIndex === -1) select.current.value = shown;
  });
  return (
    <select
      ref={select}
      id={id}
      aria-label={label}
      aria-describedby={describedBy}
      value={shown}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {children}
    </select>
  );
}
