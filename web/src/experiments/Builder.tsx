// Makes a sweep of the scenario that is open in the playground.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { clearedBy } from "../controls/Control";
import { IconButton } from "../controls/IconButton";
import type { Field } from "../engine/protocol";
import { present } from "../state/history";
import { catalog, fieldAt, model, presetName, settingAt, settings } from "../state/store";
import { begin } from "./study";

interface Axis {
  path: string;
  values: string;
}

interface Draft {
  model: string;
  strategies: string[];
  axes: Axis[];
  seeds: string;
}

interface Setting {
  group: string;
  path: string;
  label: string;
  field: Field;
}

const SITES_OFFERED = 30;
const kept = signal<Draft | null>(null);

function variableSettings(): Setting[] {
  const under = (group: string, prefix: string, fields: Field[] = [], owner = ""): Setting[] =>
    fields
      .filter(
        ({ label, kind, name }) =>
          label && !["group", "list"].includes(kind) && !["seed", "strategy", "id"].includes(name),
      )
      .map((field) => ({ group, path: prefix + field.name, label: owner + field.label, field }));
  const top = model.value.settings.fields ?? [];
  const sites = (settingAt("sites") ?? []) as { id: string }[];
  return [
    ...top.flatMap(({ kind, label = "", name, fields }) => (kind === "group" ? under(label, `${name}.`, fields) : [])),
    ...sites
      .slice(0, SITES_OFFERED)
      .flatMap(({ id }, i) => under("Sites", `sites.${i}.`, fieldAt("sites")?.item?.fields, `${id}: `)),
    ...under("Run", "", top),
  ];
}

/** A start for the values, from what the setting's description offers. */
function suggest({ path, field }: Setting): Axis {
  const now = settingAt(path);
  const named = field.choices?.map(({ name }) => name) ?? field.levels?.map(({ value }) => value);
  if (named) return { path, values: named.filter((name) => name !== "custom").join(", ") };
  if (field.kind === "boolean") return { path, values: "true, false" };
  if (typeof now !== "number") return { path, values: JSON.stringify(now) ?? "" };
  const more = now > 0 ? [now, now * 2, now * 4] : [0, 1, 2];
  const allowed = more.filter((value) => value <= (field.max ?? value));
  return { path, values: allowed.map((value) => Number(value.toPrecision(6))).join(", ") };
}

function start({ strategies, axes, seeds }: Draft): void {
  const set = axes.flatMap(({ path }) => clearedBy(path, fieldAt(path)));
  const all = strategies.length > 0 ? [...axes, { path: "strategy", values: strategies.join() }] : axes;
  begin({ build: { set, seeds: Number(seeds), axes: all } }, "", present()?.document);
}

export function Builder({ seeds }: { seeds: number }): JSX.Element {
  const draft: Draft =
    kept.value?.model === model.value.name
      ? kept.value
      : { model: model.value.name, strategies: [settings.value.strategy], axes: [], seeds: String(seeds) };
  const edit = (changed: Partial<Draft>): void => {
    kept.value = { ...draft, ...changed };
  };
  const offered = variableSettings();
  const unused = offered.find(({ path, field }) => !field.choices && draft.axes.every((axis) => axis.path !== path));
  const scenario = catalog.presets.find(({ name }) => name === presetName.value)?.title ?? "your own";
  const choices = fieldAt("strategy")?.choices ?? [];
  const toggle = (name: string): string[] =>
    choices.map((choice) => choice.name).filter((other) => draft.strategies.includes(other) !== (other === name));
  return (
    <form
      class="builder"
      aria-labelledby="builder"
      onSubmit={(event) => {
        event.preventDefault();
        start(draft);
      }}
    >
      <h2 id="builder">Build a sweep</h2>
      <p class="help">
        It starts from the scenario in the playground ({model.value.label}: {scenario}).
      </p>
      <fieldset>
        <legend>Strategies</legend>
        {choices.map(({ name, label }) => (
          <label class="inline" key={name}>
            <input
              type="checkbox"
              checked={draft.strategies.includes(name)}
              onChange={() => edit({ strategies: toggle(name) })}
            />
            {label}
          </label>
        ))}
      </fieldset>
      {draft.axes.map((axis, i) => (
        <AxisFields
          key={i}
          axis={axis}
          number={i + 1}
          offered={offered}
          onChange={(...changed) => edit({ axes: draft.axes.toSpliced(i, 1, ...changed) })}
        />
      ))}
      <button type="button" id="add-axis" onClick={() => unused && edit({ axes: [...draft.axes, suggest(unused)] })}>
        Vary a setting
      </button>
      <div class="control">
        <label for="seeds">Seeds</label>
        <input
          id="seeds"
          type="number"
          required
          min={1}
          value={draft.seeds}
          onInput={(event) => edit({ seeds: event.currentTarget.value })}
        />
      </div>
      <button type="submit" class="primary">
        Run sweep
      </button>
    </form>
  );
}

interface AxisProps {
  axis: Axis;
  number: number;
  offered: Setting[];
  /** Without an axis, it is removed. */
  onChange(...axis: Axis[]): void;
}

function AxisFields({ axis, number, offered, onChange }: AxisProps): JSX.Element {
  const field = offered.find(({ path }) => path === axis.path)?.field;
  const remove = (): void => {
    onChange();
    document.getElementById("add-axis")?.focus();
  };
  return (
    <fieldset class="axis">
      <legend>Axis {number}</legend>
      <select
        aria-label={`Setting of axis ${number}`}
        value={axis.path}
        onChange={({ currentTarget }) =>
          onChange(...offered.filter(({ path }) => path === currentTarget.value).map(suggest))
        }
      >
        {[...Map.groupBy(offered, ({ group }) => group)].map(([group, members]) => (
          <optgroup key={group} label={group}>
            {members.map(({ path, label }) => (
              <option key={path} value={path}>
                {label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <IconButton icon="close" label={`Remove axis ${number}`} onClick={remove} />
      <input
        type="text"
        required
        autocomplete="off"
        aria-label={`Values of axis ${number}`}
        value={axis.values}
        onInput={(event) => onChange({ ...axis, values: event.currentTarget.value })}
      />
      <p class="help">
        Values with commas between{field?.unit && `, in ${field.unit}`}.
        {field?.when && ` It has an effect only when ${field.when.replace("=", " is ").replaceAll(",", " or ")}.`}
      </p>
    </fieldset>
  );
}
