import type { JSX } from "preact";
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

export function Notices(): JSX.Element {
  return (
    <section class="notices" aria-label="Messages" aria-live="polite">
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
