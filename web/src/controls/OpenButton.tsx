import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { report } from "../state/notices";

export function OpenButton({ onFile }: { onFile(file: File): Promise<unknown> }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="desk" onClick={() => picker.current?.click()}>
        Open…
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={async ({ currentTarget }) => {
          for (const file of currentTarget.files ?? []) await onFile(file).catch(report);
          currentTarget.value = ""; // so that the same file can be opened again
        }}
      />
    </>
  );
}
