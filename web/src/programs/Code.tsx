import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor";
import { notDownloaded } from "../engine/client";
import { takeFocus } from "../panels/reveal";
import { capitalised, report } from "../state/notices";
import { challenge } from "../state/store";
import { run } from "./challenges";
import { forkDraft } from "./versions";
import { edit, type Mistake, mistake, program, running, toolkit } from "./writing";

/** The address is worked out at run time, which keeps the editor out of the page's own bundle. */
const loadEditor = (): Promise<typeof import("../editor")> => import(new URL("editor.js", import.meta.url).href);

/** The editor, with what has gone wrong below it. */
export function Code(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useSignal<Editor | null>(null);
  useEffect(() => {
    loadEditor().then(
      ({ createEditor }) => {
        if (!parent.current) return;
        editor.value = createEditor({
          parent: parent.current,
          source: program.peek()?.source ?? "",
          describedBy: "editor-keys",
          reference: () => toolkit.peek()?.reference ?? [],
          onEdit: (source) => edit({ source }),
          onOverwrite: forkDraft,
          onRun: run,
        });
        if (!challenge.peek()) takeFocus(parent.current.querySelector<HTMLElement>(".cm-content"));
      },
      () => report(notDownloaded("The editor needs")),
    );
    return () => editor.peek()?.destroy();
  }, [editor]);
  useSignalEffect(() => editor.value?.show(program.value?.source ?? ""));
  useSignalEffect(() => editor.value?.mark(mistake.value?.line ?? 0, mistake.value?.text ?? ""));
  return (
    <>
      <div ref={parent} class="code" />
      <p class="help keys" id="editor-keys">
        <kbd>Ctrl+Enter</kbd> runs. <kbd>Tab</kbd> completes or indents; <kbd>Escape</kbd> then <kbd>Tab</kbd> leaves.
      </p>
      <div role="alert">{mistake.value && <Problem mistake={mistake.value} editor={editor.value} />}</div>
      {running.value !== undefined && running.value !== program.value?.source && !mistake.value && (
        <p class="help">
          The canvas has {running.value === challenge.value?.starter ? "the starter" : "other code"} until you press
          Run.
        </p>
      )}
    </>
  );
}

function Problem({ mistake, editor }: { mistake: Mistake; editor: Editor | null }): JSX.Element {
  return (
    <p class="problem">
      {capitalised(mistake.text)}.{" "}
      {mistake.line > 0 && (
        <button type="button" class="link" onClick={() => editor?.focus(mistake.line)}>
          Go to line {mistake.line}
        </button>
      )}{" "}
      {mistake.visit && (
        <button type="button" class="link" onClick={mistake.visit}>
          See that moment
        </button>
      )}
    </p>
  );
}
