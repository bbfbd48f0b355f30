import type { JSX } from "preact";
import { usePending } from "./Select";

interface Props {
  label: string;
  /** What a screen reader says of the value. */
  reading: string;
  value: number;
  max: number;
  step?: "any";
  onSlide(value: number): Promise<unknown>;
}

/** A slider whose thumb is not pulled back while the answers lag behind a drag. */
export function Range({ label, reading, value, max, step, onSlide }: Props): JSX.Element {
  const [shown, slide] = usePending(value, onSlide);
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={reading}
      step={step}
      max={max}
      value={shown}
      onInput={(event) => slide(event.currentTarget.valueAsNumber)}
    />
  );
}
