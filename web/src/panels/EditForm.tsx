import type { JSX } from "preact";
import { edit } from "../canvas/editor";
import { TextInput } from "../controls/TextInput";
import type { Card, Selection } from "../engine/protocol";

const NUDGES: [string, number, number][] = [
  ["left", -0.25, 0],
  ["up", 0, -0.25],
  ["down", 0, 0.25],
  ["right", 0.25, 0],
];

/** All that the editor's gestures do, for the keyboard. */
export function EditForm({ selection, card }: { selection: Selection; card: Card }): JSX.Element | null {
  const { kind, id: router, other } = selection;
  const { resources = [], x = 0, y = 0 } = card.values ?? {};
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
              onCommit={(text) => edit({ do: "resources", router, resources: text })}
            />
          </label>
          <label class="inline wide" for="edit-link">
            Link to router
            <TextInput
              id="edit-link"
              value=""
              placeholder="id"
              onCommit={(id) => edit({ do: "link", router, other: id })}
            />
          </label>
          {NUDGES.map(([way, dx, dy]) => (
            <button type="button" key={way} onClick={() => edit({ do: "move", router, x: x + dx, y: y + dy })}>
              Move {way}
            </button>
          ))}
        </>
      )}
      <button type="button" onClick={() => edit({ do: "delete", router, other })}>
        Delete the {kind}
      </button>
    </>
  );
}
