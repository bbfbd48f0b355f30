import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  name: string;
  label?: string;
  /** What would be lost. Without a question, the button acts at once. */
  question?: string;
  /** The text of the button that agrees. */
  yes: string;
  onConfirm(): unknown;
}

/** A button that asks before it drops someone's work. It asks in place, as an embed may not open dialogs. */
export function Confirm({ name, label, question, yes, onConfirm }: Props): JSX.Element {
  const [asking, setAsking] = useState(false);
  const [opener, keep] = [useRef<HTMLButtonElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => keep.current?.focus(), [asking]);
  const close = (): void => {
    setAsking(false);
    opener.current?.focus();
  };
  const agree = (): void => {
    close();
    onConfirm();
  };
  return (
    <>
      <button
        ref={opener}
        type="button"
        class="link"
        aria-label={label}
        onClick={() => (question ? setAsking(true) : onConfirm())}
      >
        {name}
      </button>
      {asking && (
        <span class="confirm">
          <span role="alert">{question}</span>
          <button type="button" onClick={agree}>
            {yes}
          </button>
          <button ref={keep} type="button" onClick={close}>
            Keep
          </button>
        </span>
      )}
    </>
  );
}
