import type { JSX } from "preact";
import { IconButton } from "../controls/IconButton";
import { dismiss, notices, tasks } from "../state/notices";

export function Notices(): JSX.Element {
  return (
    <section class="notices" aria-label="Messages" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice" role={notice.isError ? "alert" : undefined}>
          <p>{notice.text}</p>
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
