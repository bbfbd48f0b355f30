import type { JSX } from "preact";
import type { Field } from "../engine/protocol";
import { open } from "../state/scenario";
import { command } from "../state/session";
import { catalog, compared, fieldAt, isDiscovery, model, presetName } from "../state/store";
import { applies, Control } from "./Control";
import { SitesTable } from "./SitesTable";

/** The settings that stay in sight. All others are folded away in their groups. */
const FIRST: Record<string, string[]> = {
  discovery: ["topology.routers", "offline.rate", "strategy"],
  jobs: ["workload.meanRuntime", "failures.availabilityScale", "strategy"],
};

export function Settings(): JSX.Element {
  const fields = model.value.settings.fields ?? [];
  const groups = fields.filter((field) => field.kind === "group" && applies({ path: field.name, field }));
  return (
    <div class="settings" key={model.value.name}>
      <Presets />
      {FIRST[model.value.name]?.map((path) => (
        <Control key={path} path={path} field={fieldAt(path) as Field} />
      ))}
      <Compare />
      {!isDiscovery.value && <SitesTable />}
      {groups.map(({ name, label = "", fields = [] }) => (
        <Group key={name} label={label} prefix={`${name}.`} fields={fields} />
      ))}
      <Group label="Seed and warm-up" prefix="" fields={fields} />
    </div>
  );
}

function Group({ label, prefix, fields }: { label: string; prefix: string; fields: Field[] }): JSX.Element {
  const controls = fields
    .filter((field) => field.label && field.kind !== "group" && field.kind !== "list")
    .map((field) => ({ path: prefix + field.name, field }))
    .filter((control) => applies(control) && !FIRST[model.value.name]?.includes(control.path));
  return (
    <details>
      <summary>{label}</summary>
      {controls.map((control) => (
        <Control key={control.path} {...control} />
      ))}
    </details>
  );
}

function Presets(): JSX.Element {
  const presets = catalog.presets.filter((preset) => preset.model === model.value.name);
  return (
    <div class="control">
      <label for="preset">Scenario</label>
      <select id="preset" onChange={(event) => open({ preset: event.currentTarget.value })}>
        <option value="" disabled selected={presetName.value === ""}>
          Your own
        </option>
        {presets.map(({ name, title }) => (
          <option key={name} value={name} selected={presetName.value === name}>
            {title}
          </option>
        ))}
      </select>
      <p class="help">{presets.find(({ name }) => name === presetName.value)?.about}</p>
    </div>
  );
}

function Compare(): JSX.Element {
  return (
    <div class="control">
      <label for="compare">Compare with</label>
      <select
        id="compare"
        value={compared.value}
        onChange={(event) => command("compare", { strategy: event.currentTarget.value })}
      >
        <option value="">Nothing</option>
        {fieldAt("strategy")?.choices?.map(({ name, label }) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}
