import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { openFiles } from "./opening";

export function OpenButton(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="desk" onClick={() => picker.current?.click()}>
        Open…
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = ""; // so that the same file can be opened again
        }}
      />
    </>
  );
}
