import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Account } from "../engine/protocol";
import { report } from "../state/notices";
import { query } from "../state/session";
import { settings } from "../state/store";
import { rereadings } from "./importFiles";

/** The account of each file in the scenario. It is asked for afresh, as settings change how a file is used. */
export function ImportedFiles(): JSX.Element | null {
  const [accounts, setAccounts] = useState<Account[]>([]);
  const [shown, setShown] = useState(false);
  const present = settings.value;
  useEffect(() => {
    if (!shown || !present.imports) return;
    query("listAccounts", {}).then(({ body }) => setAccounts(body), report);
  }, [shown, present]);
  if (!present.imports) return null;
  return (
    <details class="imported" open={shown} onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>Imported files</summary>
      <dl>
        {accounts.map(({ role, lines }) => (
          <div key={role}>
            <dt>{role}</dt>
            {lines.map((line) => (
              <dd key={line}>{line}</dd>
            ))}
            {rereadings.value[role] && (
              <dd>
                <button type="button" class="offer" onClick={rereadings.value[role].take}>
                  {rereadings.value[role].label}
                </button>
              </dd>
            )}
          </div>
        ))}
      </dl>
    </details>
  );
}
