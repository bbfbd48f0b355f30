import type { JSX } from "preact";
import { edit } from "../canvas/editor";
import { ManualLink } from "../controls/ManualLink";
import { Problem } from "../controls/Problem";
import { TextInput } from "../controls/TextInput";
import type { Card, Selection } from "../engine/protocol";
import { shows } from "../state/store";

const NUDGES: [string, number, number][] = [
  ["left", -0.25, 0],
  ["up", 0, -0.25],
  ["down", 0, 0.25],
  ["right", 0.25, 0],
];

export function EditHelp(): JSX.Element {
  return (
    <p class="help">
      Click empty ground to add a router. Drag a router to move it, or onto another to link them. Click a router or link
      to change or delete it. <ManualLink to="editing">More on editing</ManualLink>
    </p>
  );
}

/** Changing a latency changes the scenario from its start, as any setting does. */
export function LatencyForm({ selection, card }: { selection: Selection; card: Card }): JSX.Element | null {
  const latency = card.values?.latency;
  if (latency === undefined || !shows("settings")) return null;
  const change = (text: string): Promise<boolean> =>
    edit({ do: "latency", router: selection.id, other: selection.other, latency: text }, "edit-latency");
  return (
    <>
      <label class="inline wide" for="edit-latency">
        Latency, in time units
        <TextInput id="edit-latency" value={String(latency)} onCommit={change} />
      </label>
      <Problem at="edit-latency" />
    </>
  );
}

/** All that the editor's gestures do, for the keyboard. */
export function EditForm({ selection, card }: { selection: Selection; card: Card }): JSX.Element | null {
  const { kind, id: router, other } = selection;
  const { resources = [] } = card.values ?? {};
  if (kind !== "router" && kind !== "link") return null;
  return (
    <>
      {kind === "router" && (
        <>
          <label class="inline wide" for="edit-resources">
            Resource types
            <TextInput
              id="edit-resources"
              value={resources.join(", ")}
              onCommit={(text) => edit({ do: "resources", router, resources: text }, "edit-resources")}
            />
          </label>
          <Problem at="edit-resources" />
          <label class="inline wide" for="edit-link">
            Link to router
            <TextInput
              id="edit-link"
              value=""
              placeholder="id"
              onCommit={(id) => edit({ do: "link", router, other: id }, "edit-link")}
            />
          </label>
          <Problem at="edit-link" />
          {NUDGES.map(([way, x, y]) => (
            <button type="button" key={way} onClick={() => edit({ do: "nudge", router, x, y })}>
              Move {way}
            </button>
          ))}
        </>
      )}
      <button type="button" data-once onClick={() => edit({ do: "delete", router, other }, "edit-delete")}>
        Delete the {kind}
      </button>
      <Problem at="edit-delete" />
    </>
  );
}
