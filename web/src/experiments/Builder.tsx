// Makes a sweep of the playground's scenario, or of that of a sweep that was loaded into it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../controls/IconButton";
import { ManualLink } from "../controls/ManualLink";
import { Problem } from "../controls/Problem";
import type { Base, Recipe, RecipeAxis, Variable } from "../engine/protocol";
import { groupBy } from "../groupBy";
import { present } from "../state/history";
import { report } from "../state/notices";
import { query } from "../state/session";
import { bytesOf, type Stored } from "../state/storage";
import { catalog, fieldAt, modelNamed } from "../state/store";
import { baseDocument, draft, runRecipe } from "./draft";

export function Builder(): JSX.Element | null {
  const document = baseDocument.value;
  const [described, setDescribed] = useState<{ document: Stored; base: Base }>();
  useEffect(() => {
    if (!document) return;
    const describe = async (): Promise<void> => {
      const { body: base } = await query("describeBase", {}, { data: await bytesOf(document) });
      if (document === baseDocument.peek()) setDescribed({ document, base });
    };
    describe().catch(report);
  }, [document]);
  return described ? <Form {...described} /> : null;
}

const axisOf = ({ path, values }: Variable): RecipeAxis => ({ path, values });

/** An axis or a range of a loaded sweep that no box could hold. */
const isFixed = ({ points, range }: RecipeAxis): boolean => Boolean(points ?? range);

const SAMPLINGS = {
  "": "Run each of these values",
  linear: "Sample between these ends",
  log: "Sample between, logarithmically",
  among: "Sample among these values",
};

/** The draft, less any axis that this base cannot vary, or else a new one. */
function recipeFor({ model, strategy, variables }: Base): Recipe {
  if (draft.value?.model !== model) return { strategies: [strategy], axes: [], seeds: String(catalog.seeds) };
  const { recipe } = draft.value;
  const fits = (axis: RecipeAxis): boolean =>
    isFixed(axis) ? draft.value?.base !== undefined : variables.some(({ path }) => path === axis.path);
  return { ...recipe, axes: recipe.axes.filter(fits) };
}

function Form({ base, document }: { base: Base; document: Stored }): JSX.Element {
  const recipe = recipeFor(base);
  const edit = (changed: Partial<Recipe>): void => {
    draft.value = { ...draft.value, model: base.model, recipe: { ...recipeFor(base), ...changed } };
  };
  const unused = base.variables.filter(({ path }) => recipe.axes.every((axis) => axis.path !== path));
  const next = unused.find(({ values, condition }) => /^\d/.test(values) && !condition) ?? unused[0];
  const choices = fieldAt("strategy", modelNamed(base.model))?.choices ?? [];
  const toggle = (name: string): string[] =>
    choices.map((choice) => choice.name).filter((other) => recipe.strategies.includes(other) !== (other === name));
  return (
    <form
      class="builder"
      aria-labelledby="builder"
      onSubmit={(event) => {
        event.preventDefault();
        runRecipe(recipeFor(base), document);
      }}
    >
      <h2 id="builder" tabIndex={-1}>
        Build a sweep
      </h2>
      <Origin about={base.about} />
      <fieldset>
        <legend>Strategies</legend>
        {choices.map(({ name, label }) => (
          <label class="inline" key={name}>
            <input
              type="checkbox"
              checked={recipe.strategies.includes(name)}
              onChange={() => edit({ strategies: toggle(name) })}
            />
            {label}
          </label>
        ))}
      </fieldset>
      {recipe.axes.map((axis, i) => (
        <AxisFields
          key={i}
          axis={axis}
          index={i}
          offered={base.variables.filter((variable) => variable.path === axis.path || unused.includes(variable))}
          onChange={(...changed) => edit({ axes: recipe.axes.toSpliced(i, 1, ...changed) })}
        />
      ))}
      <button type="button" id="add-axis" onClick={() => next && edit({ axes: [...recipe.axes, axisOf(next)] })}>
        Vary a setting
      </button>
      {recipe.axes.some(({ sampling, range }) => sampling || range) && (
        <Count
          label="Samples"
          value={recipe.samples ?? String(base.samples)}
          onInput={(samples) => edit({ samples })}
        />
      )}
      <Count label="Seeds" value={recipe.seeds} onInput={(seeds) => edit({ seeds })} />
      <Problem at="builder" where={(path) => !recipe.axes.some((_, i) => path === `axes[${i}]`)} />
      <button type="submit" class="primary">
        Run sweep
      </button>
    </form>
  );
}

function Count({ label, value, onInput }: { label: string; value: string; onInput(text: string): void }): JSX.Element {
  const id = label.toLowerCase();
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        inputMode="numeric"
        autocomplete="off"
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </div>
  );
}

function Origin({ about }: { about: string }): JSX.Element {
  const loaded = draft.value?.base;
  const title = catalog.presets.find(({ name }) => name === present.value?.preset)?.title ?? "your own";
  const release = (): void => {
    draft.value = draft.value && { ...draft.value, base: undefined };
  };
  return (
    <p class="help">
      It starts from {loaded ? "the scenario of the sweep that you loaded" : `the playground's scenario (${title})`}.{" "}
      {about}.{" "}
      {loaded && (
        <button type="button" class="link" onClick={release}>
          Start from the playground's instead
        </button>
      )}{" "}
      <ManualLink to="experiments">How sweeps work</ManualLink>
    </p>
  );
}

interface AxisProps {
  axis: RecipeAxis;
  index: number;
  offered: Variable[];
  /** Without an axis, it is removed. */
  onChange(...axis: RecipeAxis[]): void;
}

function AxisFields(props: AxisProps): JSX.Element {
  const { axis, index, onChange } = props;
  const remove = (): void => {
    onChange();
    document.getElementById("add-axis")?.focus();
  };
  return (
    <fieldset class="axis">
      <legend>Axis {index + 1}</legend>
      {isFixed(axis) ? <span>{axis.label}</span> : <AxisSetting {...props} />}
      <IconButton icon="close" label={`Remove axis ${index + 1}`} onClick={remove} once />
      {isFixed(axis) ? <p class="help">{axis.values}</p> : <AxisValues {...props} />}
      <Problem at="builder" where={(path) => path === `axes[${index}]`} />
    </fieldset>
  );
}

function AxisSetting({ axis, index, offered, onChange }: AxisProps): JSX.Element {
  return (
    <select
      aria-label={`Setting of axis ${index + 1}`}
      value={axis.path}
      onChange={({ currentTarget }) =>
        onChange(...offered.filter(({ path }) => path === currentTarget.value).map(axisOf))
      }
    >
      {[...groupBy(offered, ({ group }) => group)].map(([group, members]) => (
        <optgroup key={group} label={group}>
          {members.map(({ path, label }) => (
            <option key={path} value={path}>
              {label}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

/** Two dots make a range, and the choice above the box should say so. */
function withValues(axis: RecipeAxis, values: string): RecipeAxis {
  if (!values.includes("..")) return { ...axis, values };
  return { ...axis, values, sampling: axis.sampling === "log" || values.endsWith(":log") ? "log" : "linear" };
}

function AxisValues({ axis, index, offered, onChange }: AxisProps): JSX.Element {
  const { unit, condition } = offered.find(({ path }) => path === axis.path) ?? {};
  return (
    <>
      <select
        class="sampling"
        aria-label={`Use of axis ${index + 1}`}
        value={axis.sampling ?? ""}
        onChange={(event) => onChange({ ...axis, sampling: event.currentTarget.value })}
      >
        {Object.entries(SAMPLINGS).map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
      <input
        type="text"
        autocomplete="off"
        aria-label={`Values of axis ${index + 1}`}
        value={axis.values}
        onInput={(event) => onChange(withValues(axis, event.currentTarget.value))}
      />
      <p class="help">
        Values with a comma and a space between, or the ends of a range with two dots{unit && ` (${unit})`}.
        {condition && ` It has an effect only when ${condition}.`}
      </p>
    </>
  );
}
