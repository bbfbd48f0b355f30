import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "../controls/IconButton";
import { Narration } from "../panels/Narration";
import { command } from "../state/session";
import {
  compared,
  editing,
  isDiscovery,
  listing,
  moment,
  settingAt,
  settings,
  shows,
  strategyLabel,
} from "../state/store";
import { fit, zoom } from "./camera";
import { addRouterInView, toggleEditing } from "./editor";
import { Legend } from "./Legend";
import { Pane } from "./Pane";

const TYPES_LISTED = 500;

export function Stage(): JSX.Element {
  const strategies = [settings.value.strategy, compared.value].filter(Boolean);
  const subject = isDiscovery.value ? "network" : "sites and their Gantt chart";
  return (
    <section class="stage" aria-label="Canvas">
      <Toolbar />
      <div class="panes">
        {strategies.map((strategy, index) => (
          <div class="pane-column" key={index === 0 ? "first" : "second"}>
            {compared.value && <h2 class={`pane-title series-${index}`}>{strategyLabel(strategy)}</h2>}
            <Pane index={index} label={`The ${subject}. The List button gives the same as text.`} />
            {shows("narration") && <Narration pane={index} />}
          </div>
        ))}
      </div>
      <Legend />
    </section>
  );
}

function Toolbar(): JSX.Element {
  return (
    <div class="toolbar">
      {isDiscovery.value && !editing.value && <Shading />}
      {editing.value && (
        <>
          <button type="button" onClick={addRouterInView}>
            Add a router
          </button>
          <span class="hint">Click empty ground to add. Drag a router to move it, or onto another to link them.</span>
        </>
      )}
      {!isDiscovery.value && shows("inspector") && (
        <button type="button" onClick={() => command("focus", { selection: { kind: "scheduler" } })}>
          New job…
        </button>
      )}
      <span class="spacer" />
      {isDiscovery.value && shows("settings") && (
        <button type="button" aria-pressed={editing.value} onClick={toggleEditing}>
          Edit network
        </button>
      )}
      {shows("inspector") && (
        <button
          type="button"
          id="list"
          aria-pressed={listing.value}
          onClick={() => {
            listing.value = !listing.value;
          }}
        >
          List
        </button>
      )}
      <IconButton icon="minus" label="Zoom out" onClick={() => zoom(1 / 1.4)} />
      <IconButton icon="plus" label="Zoom in" onClick={() => zoom(1.4)} />
      <IconButton icon="fit" label="Fit" onClick={fit} />
    </div>
  );
}

function Shading(): JSX.Element {
  const chosen = useComputed(() => moment.value?.view.type ?? 0).value;
  const types = Array.from({ length: Math.min(Number(settingAt("resources.types")), TYPES_LISTED) }, (_, i) => i + 1);
  return (
    <label class="inline">
      Shade by
      <select value={chosen} onChange={(event) => command("focus", { type: Number(event.currentTarget.value) })}>
        <option value={0}>automatic</option>
        {types.map((type) => (
          <option key={type} value={type}>
            type {type}
          </option>
        ))}
      </select>
    </label>
  );
}
