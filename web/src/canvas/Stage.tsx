import { computed, signal, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "../controls/IconButton";
import { Select } from "../controls/Select";
import { Toggle } from "../controls/Toggle";
import { Narration } from "../panels/Narration";
import { isLow, isShort, pixelRatio, presenting } from "../state/appearance";
import { look } from "../state/looks";
import { focusOn } from "../state/scenario";
import { compared, editing, listing, moment, settingAt, settings, shows, strategyLabel } from "../state/store";
import { fit, zoom } from "./camera";
import { addRouterInView, startBlankNetwork, toggleEditing } from "./editor";
import { Legend } from "./Legend";
import { Pane } from "./Pane";

const TYPES_LISTED = 500;

/** In a low window the legend would take a third of the canvas, so it waits to be asked for. */
const isCramped = computed((): boolean => isLow.value || (presenting.value && isShort.value));
const legendWanted = signal(false);

export function Stage(): JSX.Element {
  const strategies = [settings.value.strategy, compared.value].filter(Boolean);
  const { subject } = look.value;
  return (
    <section class="stage" aria-label="Canvas">
      <Toolbar />
      <div class="panes">
        {strategies.map((strategy, index) => (
          <div class="pane-column" key={index === 0 ? "first" : "second"}>
            {compared.value && <h2 class={`pane-title series-${index}`}>{strategyLabel(strategy)}</h2>}
            {/* Ebiten reads the pixel ratio only once, so a new one needs a new canvas. */}
            <Pane
              key={pixelRatio.value}
              index={index}
              label={`The ${subject}. The List button gives the same as text.`}
            />
            {shows("narration") && <Narration pane={index} />}
          </div>
        ))}
      </div>
      {(!isCramped.value || legendWanted.value) && <Legend />}
    </section>
  );
}

function Toolbar(): JSX.Element {
  return (
    <div class="toolbar">
      {look.value.hasNetwork && !editing.value && <Shading />}
      {editing.value && (
        <>
          <button type="button" onClick={addRouterInView}>
            Add a router
          </button>
          <button type="button" onClick={startBlankNetwork}>
            Blank network
          </button>
        </>
      )}
      {look.value.hasSites && shows("inspector") && (
        <button type="button" onClick={() => focusOn({ selection: { kind: "scheduler" } })}>
          New job…
        </button>
      )}
      <span class="spacer" />
      {look.value.hasNetwork && shows("settings") && (
        <button type="button" aria-pressed={editing.value} onClick={toggleEditing}>
          Edit network
        </button>
      )}
      {isCramped.value && <Toggle state={legendWanted}>Legend</Toggle>}
      {shows("inspector") && (
        <Toggle id="list" state={listing}>
          List
        </Toggle>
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
    <label class="inline" for="shading">
      Shade by
      <Select id="shading" value={String(chosen)} onChoose={(type) => focusOn({ type: Number(type) })}>
        <option value={0}>automatic</option>
        {(chosen > types.length ? [...types, chosen] : types).map((type) => (
          <option key={type} value={type}>
            type {type}
          </option>
        ))}
      </Select>
    </label>
  );
}
