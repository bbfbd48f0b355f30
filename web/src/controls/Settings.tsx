import type { JSX } from "preact";
import { groupBy } from "../groupBy";
import { ImportedFiles } from "../imports/ImportedFiles";
import { startWriting } from "../programs/writing";
import { earlier, onScreen, presetName } from "../state/history";
import { look } from "../state/looks";
import { chooseScenario, compareWith } from "../state/scenario";
import { catalog, compared, fieldAt, model, opened, writing } from "../state/store";
import { Control } from "./Control";
import { ManualLink, type Topic } from "./ManualLink";
import { Problem } from "./Problem";
import { Select } from "./Select";
import { SitesTable } from "./SitesTable";

export function Settings(): JSX.Element {
  const { name, controls: first } = model.value;
  const { controls, remarks } = opened.value;
  const folded = controls.filter((path) => !first.includes(path));
  const groupOf = (path: string): string => {
    if (path.includes(".")) return fieldAt(path.split(".")[0] ?? "")?.label ?? "";
    return path === "allowance" ? "Bounds on programs" : "Seed and warm-up";
  };
  return (
    <div class="settings" key={name}>
      <Presets />
      <ImportedFiles />
      {first.map((path) => (
        <Control key={path} path={path} unit={look.value.units[path]}>
          {path === "strategy" && <StrategyLinks />}
        </Control>
      ))}
      <Compare />
      <div aria-live="polite">{remarks.warning && <p class="warning">{remarks.warning}</p>}</div>
      {look.value.hasSites && <SitesTable />}
      {[...groupBy(folded, groupOf)].map(([label, paths]) => (
        <details key={label}>
          <summary>{label}</summary>
          {paths.map((path) => (
            <Control key={path} path={path} />
          ))}
        </details>
      ))}
      <p class="help reading">
        In the manual: <ManualLink to={name as Topic}>the model's rules</ManualLink>,{" "}
        <ManualLink to={`${name} settings` as Topic}>every setting</ManualLink> and{" "}
        <ManualLink to="files">opening your own files</ManualLink>.
      </p>
    </div>
  );
}

function StrategyLinks(): JSX.Element {
  return (
    <>
      <ManualLink to={`${model.value.name} strategies` as Topic}>How they work</ManualLink>
      {" · "}
      <button type="button" class="link" id="write" aria-expanded={writing.value} onClick={startWriting}>
        Write your own
      </button>
    </>
  );
}

function Presets(): JSX.Element {
  const presets = catalog.presets.filter((preset) => preset.model === model.value.name);
  const own = earlier.value.filter((entry) => entry.model === model.value.name && entry.id !== onScreen.value?.id);
  return (
    <div class="control">
      <label for="preset">Scenario</label>
      <Select id="preset" value={presetName.value} onChoose={chooseScenario}>
        <option value="" disabled>
          Your own
        </option>
        {presets.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
        {own.length > 0 && (
          <optgroup label="Your earlier scenarios">
            {own.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </optgroup>
        )}
      </Select>
      <p class="help">{presets.find(({ name }) => name === presetName.value)?.about}</p>
    </div>
  );
}

function Compare(): JSX.Element {
  return (
    <div class="control">
      <label for="compare">Compare with</label>
      <Select id="compare" value={compared.value} onChoose={compareWith}>
        <option value="">Nothing</option>
        {fieldAt("strategy")?.choices?.map(({ name, label }) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </Select>
      <Problem at="compare" />
      {compared.value && (
        <p class="help">
          Both meet the same work and failures. One seed can mislead:{" "}
          <ManualLink to="comparing">how to be sure</ManualLink>.
        </p>
      )}
    </div>
  );
}
