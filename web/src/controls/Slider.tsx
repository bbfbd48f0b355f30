import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Field, Json } from "../engine/protocol";

interface Scale {
  notches: number;
  notchOf(value: number): number;
  valueAt(notch: number): number;
}

function linear(low: number, high: number, notches: number): Scale {
  return {
    notches,
    notchOf: (value) => (notches * (value - low)) / (high - low),
    valueAt: (notch) => Number((low + ((high - low) * notch) / notches).toPrecision(3)),
  };
}

/** Stops at round numbers plus the last digit of `low`, so from 12 it gives 202 and 1002. */
function logarithmic(low: number, high: number): Scale {
  const [notches, rest] = [40, low % 10];
  const ratio = (high - rest) / (low - rest);
  return {
    notches,
    notchOf: (value) => (notches * Math.log(Math.max(value - rest, 1) / (low - rest))) / Math.log(ratio),
    valueAt: (notch) => Number(((low - rest) * ratio ** (notch / notches)).toPrecision(2)) + rest,
  };
}

function scaleOf({ kind, usual, min = 0, max }: Field): Scale | null {
  const [low, high] = usual ?? [min, max === 1 ? 1 : min];
  if (low === high) return null;
  if (kind !== "integer") return linear(low, high, 100);
  return low >= 10 && high > 500 * low ? logarithmic(low, high) : linear(low, high, high - low);
}

interface Props {
  field: Field;
  value: Json | undefined;
  onSlide(value: number): unknown;
}

/** Shows nothing for a setting that has no usual range. */
export function Slider({ field, value, onSlide }: Props): JSX.Element | null {
  const scale = scaleOf(field.kind === "either" ? (field.fields?.[0] as Field) : field);
  const slider = useRef<HTMLInputElement>(null);
  const notch = useRef("");
  notch.current = String(typeof value === "number" ? scale?.notchOf(value) : scale?.notches);
  // Answers lag behind a drag, and must not pull the thumb back until it is over.
  const gesture = useRef({ held: false, unanswered: 0 }).current;
  const settle = (): void => {
    if (slider.current && !gesture.held && gesture.unanswered === 0) slider.current.value = notch.current;
  };
  const hold = (held: boolean) => (): void => {
    gesture.held = held;
    settle();
  };
  useLayoutEffect(settle, [value]);
  if (!scale) return null;
  return (
    <input
      ref={slider}
      type="range"
      aria-label={`${field.label} slider`}
      aria-valuetext={String(value)}
      max={scale.notches}
      onPointerDown={hold(true)}
      onPointerUp={hold(false)}
      onPointerCancel={hold(false)}
      onInput={async (event) => {
        gesture.unanswered++;
        await onSlide(scale.valueAt(event.currentTarget.valueAsNumber));
        requestAnimationFrame(() => {
          gesture.unanswered--;
          settle();
        });
      }}
    />
  );
}
