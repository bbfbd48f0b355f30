import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Field, Json } from "../engine/protocol";
import { Range } from "./Range";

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
  const [low = 0, high = 0] = usual ?? [min, max === 1 ? 1 : min];
  if (low === high) return null;
  if (kind !== "integer") return linear(low, high, 100);
  return low >= 10 && high > 500 * low ? logarithmic(low, high) : linear(low, high, high - low);
}

interface Props {
  field: Field;
  value: Json | undefined;
  /** Resolves to the value that the setting then has, unless it was refused. */
  onSlide(value: number): Promise<Json | undefined>;
}

/** Shows nothing for a setting that has no usual range. */
export function Slider({ field, value, onSlide }: Props): JSX.Element | null {
  const scale = scaleOf(field.kind === "either" ? (field.fields?.[0] as Field) : field);
  // A value that is rounded on its way back, as a grid's size is, must not move the thumb off its notch.
  const slid = useRef<{ notch: number; gave?: Json }>({ notch: 0 });
  if (!scale) return null;
  const own = Math.round(typeof value === "number" ? scale.notchOf(value) : scale.notches);
  const slide = async (notch: number): Promise<void> => {
    slid.current = { notch, gave: await onSlide(scale.valueAt(notch)) };
  };
  return (
    <Range
      label={`${field.label} slider`}
      reading={String(value)}
      value={value !== undefined && value === slid.current.gave ? slid.current.notch : own}
      max={scale.notches}
      onSlide={slide}
    />
  );
}
