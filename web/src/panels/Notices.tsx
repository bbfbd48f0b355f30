import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls/IconButton";
import { dismiss, type Notice, notices, tasks } from "../state/notices";

function Text({ notice }: { notice: Notice }): JSX.Element {
  const [first, ...rest] = notice.text.split("\n");
  return (
    <div class="spacer">
      <p>{first}</p>
      {rest.length > 0 && (
        <details>
          <summary>{rest.length} more</summary>
          {rest.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </details>
      )}
      {notice.offers.map(({ label, take }) => (
        <button key={label} type="button" class="offer" onClick={take}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** Keeps an element over the top of the canvas, where it hides no button or title. With no canvas, the style sheet places it. */
function keepOverCanvas({ style }: HTMLElement): () => void {
  const place = (): void => {
    const { left = 0, width = 0 } = document.querySelector(".panes")?.getBoundingClientRect() ?? {};
    const { top = 0 } = document.querySelector(".pane")?.getBoundingClientRect() ?? {};
    style.inset = width ? `${Math.max(top, 8)}px auto auto ${left + width / 2}px` : "";
    style.maxWidth = width ? `${width - 16}px` : "";
  };
  const shown = new AbortController();
  const observer = new ResizeObserver(place);
  for (const part of document.querySelectorAll(".panes, .pane")) observer.observe(part);
  addEventListener("scroll", place, { signal: shown.signal });
  place();
  return () => {
    observer.disconnect();
    shown.abort();
  };
}

export function Notices(): JSX.Element {
  const section = useRef<HTMLElement>(null);
  const any = notices.value.length + tasks.value.length > 0;
  useLayoutEffect(() => (any && section.current ? keepOverCanvas(section.current) : undefined), [any]);
  return (
    <section ref={section} class="notices" aria-label="Messages" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice" role={notice.isError ? "alert" : undefined}>
          <Text notice={notice} />
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss((other) => other === notice)} />
        </div>
      ))}
      {tasks.value.map(({ label, share, cancel }) => (
        <div key={label} class="notice">
          <p>{label}…</p>
          <progress aria-label={label} value={share > 0.01 && share < 1 ? share : undefined} />
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </div>
      ))}
    </section>
  );
}
