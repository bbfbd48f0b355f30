// The code editor. It is a bundle of its own, which programs/Code.tsx loads on first use.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import type { ChangeSet } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { ReferenceEntry, ReferenceSection } from "./engine/protocol";

export interface EditorOptions {
  parent: HTMLElement;
  /** The first text, behind which Undo does not go. */
  source: string;
  describedBy: string;
  /** The handlers, and then the objects. */
  reference(): ReferenceSection[];
  onEdit(source: string): void;
  /** Comes before an edit that takes away most of the text at once. */
  onOverwrite(): void;
  onRun(): void;
}

export interface Editor {
  /** Replaces the text, as a step that Undo takes back. */
  show(source: string): void;
  /** Underlines a line, or none for 0. */
  mark(line: number, message: string): void;
  focus(line?: number): void;
  destroy(): void;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--near)", fontWeight: "600" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.string, tags.number, tags.bool, tags.null], color: "var(--detour)" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
]);

const signatureOf = ({ parameters }: ReferenceEntry): string => (parameters ? `(${parameters.join(", ")})` : "");

function complete(context: CompletionContext, [handlers, ...objects]: ReferenceSection[]): CompletionResult | null {
  const typed = context.matchBefore(/(\bdef |[\w\])]+\.)\w*/)?.text;
  if (!typed || /Comment|String|Number/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
  const [owner = "", word = ""] = typed.split(/[ .]/);
  const option = (entry: ReferenceEntry): Completion => ({
    label: entry.name,
    detail: signatureOf(entry),
    info: entry.help,
    apply: owner === "def" ? `${entry.name}${signatureOf(entry)}:` : undefined,
  });
  // A variable of another name may hold a request, a site or a job.
  const named = objects.filter(({ name }) => name === owner);
  const sections = owner === "def" && handlers ? [handlers] : named.length > 0 ? named : objects.slice(1, -1);
  return { from: context.pos - word.length, options: sections.flatMap(({ entries }) => entries.map(option)) };
}

/** Nothing is selected at first, so that Enter still starts a line. Tab takes the first. */
function acceptFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

function removesMost(changes: ChangeSet): boolean {
  let removed = 0;
  changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  return removed > Math.max(1, changes.length / 2);
}

export function createEditor({
  parent,
  source,
  describedBy,
  reference,
  onEdit,
  onOverwrite,
  onRun,
}: EditorOptions): Editor {
  let showing = false;
  const run = (): boolean => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: source,
    extensions: [
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(colours),
      autocompletion({
        override: [(context) => complete(context, reference()), localCompletionSource],
        selectOnOpen: false,
        interactionDelay: 0,
        icons: false,
      }),
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Tab", run: acceptFirst },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Program", "aria-describedby": describedBy, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, changes, state }) => {
        if (!docChanged || showing) return;
        if (removesMost(changes)) onOverwrite();
        onEdit(state.doc.toString());
      }),
    ],
  });
  const lineAt = (line: number): { from: number; to: number } =>
    view.state.doc.line(Math.min(line, view.state.doc.lines));
  return {
    show(source) {
      if (source === view.state.doc.toString()) return;
      showing = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: source } });
      showing = false;
    },
    mark(line, message) {
      const places = line > 0 ? [lineAt(line)] : [];
      const diagnostics = places.map(({ from, to }) => ({ from, to, message, severity: "error" as const }));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    },
    focus(line) {
      if (line) view.dispatch({ selection: { anchor: lineAt(line).to }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
