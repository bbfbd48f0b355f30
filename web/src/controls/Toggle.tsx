import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

export function Toggle({
  state,
  id,
  children,
}: {
  state: Signal<boolean>;
  id?: string;
  children: string;
}): JSX.Element {
  const flip = (): void => {
    state.value = !state.value;
  };
  return (
    <button type="button" id={id} aria-pressed={state.value} onClick={flip}>
      {children}
    </button>
  );
}
