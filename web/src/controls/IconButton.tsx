import type { JSX } from "preact";

// On a grid of 20 by 20. A path that closes with "z" is filled.
const ICONS = {
  play: "M6 4l10 6-10 6z",
  pause: "M6 4h2v12H6zM12 4h2v12h-2z",
  step: "M8 5l5 5-5 5",
  back: "M12 5l-5 5 5 5",
  start: "M5 5v10M15 5l-7 5 7 5z",
  end: "M15 5v10M5 5l7 5-7 5z",
  next: "M5 6l4 4-4 4M11 6l4 4-4 4",
  previous: "M15 6l-4 4 4 4M9 6l-4 4 4 4",
  plus: "M10 5v10M5 10h10",
  minus: "M5 10h10",
  fit: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
  close: "M5 5l10 10M15 5L5 15",
  undo: "M7 4L4 7l3 3M4 7h8a4 4 0 010 8H8",
  redo: "M13 4l3 3-3 3M16 7H8a4 4 0 000 8h4",
};

interface Props {
  icon: keyof typeof ICONS;
  label: string;
  onClick(): unknown;
  disabled?: boolean;
  primary?: boolean;
  /** A double click presses it once. */
  once?: boolean;
}

export function IconButton({ icon, label, onClick, disabled, primary, once }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? "icon primary" : "icon"}
      aria-label={label}
      title={label}
      data-once={once}
      // Not `disabled`, which would throw a keyboard user's focus away.
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={ICONS[icon]} fill={ICONS[icon].endsWith("z") ? "currentColor" : "none"} />
      </svg>
    </button>
  );
}
