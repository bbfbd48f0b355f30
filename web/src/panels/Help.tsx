import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../controls/IconButton";
import { ManualLink } from "../controls/ManualLink";
import { helping, SHORTCUTS } from "../navigation/keyboard";

function close(): void {
  helping.value = false;
}

export function Help(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useSignalEffect(() => (helping.value ? dialog.current?.showModal() : dialog.current?.close()));
  return (
    <dialog ref={dialog} class="sheet" aria-labelledby="help-title" onClose={close}>
      <header>
        <h2 id="help-title">How to use Gridhop</h2>
        <IconButton icon="close" label="Close help" onClick={close} />
      </header>
      <p>
        Click anything on the canvas to inspect it and act on it. Drag to pan; scroll or pinch to zoom. Drop a scenario,
        result, sweep, network or trace file anywhere to open it. Tab reaches every control.{" "}
        <ManualLink to="playground">The manual</ManualLink> has the rest.
      </p>
      <dl class="shortcuts">
        {SHORTCUTS.map(({ keys, does }) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p class="help">
        Gridhop {BUILD}.{" "}
        <a href="notices.txt" target="_blank" rel="noopener">
          Licences of its libraries and fonts
        </a>
      </p>
    </dialog>
  );
}
