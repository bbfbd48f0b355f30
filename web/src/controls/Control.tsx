// One setting's control, made from its description in Go.
import type { JSX } from "preact";
import type { Assignment, Field, Json } from "../engine/protocol";
import { change } from "../state/scenario";
import { fieldAt, settingAt } from "../state/store";
import { Slider } from "./Slider";
import { TextInput } from "./TextInput";

interface Props {
  path: string;
  field: Field;
}

const sibling = (path: string, name: string): string => path.replace(/[^.]*$/, name);

/** A condition such as "kind=grid,torus" names a sibling, or else a setting at the top. */
export function applies({ path, field }: Props): boolean {
  const [name = "", values = ""] = field.when?.split("=") ?? [];
  const subject = fieldAt(sibling(path, name)) ? sibling(path, name) : name;
  return !field.when || values.split(",").includes(String(settingAt(subject)));
}

/** The sibling setting, if any, that giving this one a value must remove. */
export const clearedBy = (path: string, field: Field | undefined): Assignment[] =>
  field?.clears ? [{ path: sibling(path, field.clears) }] : [];

function set({ path, field }: Props, value: Omit<Assignment, "path">): Promise<boolean> {
  // A generator takes a custom network's place at the same size; the page's settings hold that number.
  const replaced =
    path === "topology.kind" && settingAt(path) === "custom"
      ? [
          { path: "topology.routers", value: settingAt("topology.routers") },
          { path: "topology.links" },
          { path: "notes" },
        ]
      : [];
  return change({ path, ...value }, ...clearedBy(path, field), ...replaced);
}

/** In a whole number, 1,002 can mean only one thing. */
const withoutThousands = (text: string): string =>
  /^[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(",", "") : text;

const shown = (value: Json | undefined): string =>
  typeof value === "number" && !Number.isInteger(value) ? String(Number(value.toPrecision(4))) : String(value ?? "");

/** Headline controls that a scripted scenario bypasses: the setting that shows it, its value then, and what to say. */
const SCRIPTED: Record<string, [string, Json, string]> = {
  "workload.meanRuntime": ["workload.count", 0, "All jobs here are scripted. Set Workload › Jobs above 0 to add load."],
  "failures.availabilityScale": [
    "failures.distribution",
    "none",
    "All outages here are scripted, so this changes only the plans.",
  ],
};

export function Control(props: Props): JSX.Element {
  const { path, field } = props;
  const value = settingAt(path);
  const [source = "", off, note] = SCRIPTED[path] ?? [];
  const help =
    (settingAt(source) === off && note) || (field.choices?.find(({ name }) => name === value)?.help ?? field.help);
  return (
    <div class="control">
      <label for={path}>
        {field.label} {field.unit && <small>{field.unit}</small>}
      </label>
      <Input {...props} />
      <p class="help" id={`${path}-help`}>
        {help}
      </p>
    </div>
  );
}

function Input(props: Props): JSX.Element {
  const { path, field } = props;
  const value = settingAt(path);
  const describedBy = `${path}-help`;
  if (field.kind === "boolean") {
    return (
      <input
        id={path}
        type="checkbox"
        checked={value === true}
        onChange={(event) => set(props, { value: event.currentTarget.checked })}
      />
    );
  }
  if (field.choices) {
    return (
      <select
        id={path}
        aria-describedby={describedBy}
        value={String(value)}
        onChange={async ({ currentTarget }) => {
          if (!(await set(props, { value: currentTarget.value }))) currentTarget.value = String(settingAt(path));
        }}
      >
        {field.choices.map(({ name, label }) => (
          <option key={name} value={name} disabled={name === "custom"}>
            {label || name}
          </option>
        ))}
      </select>
    );
  }
  if (field.kind === "pair") {
    return (
      <span class="pair">
        {["from", "to"].map((end, i) => (
          <TextInput
            key={end}
            id={i === 0 ? path : undefined}
            label={`${field.label}, ${end}`}
            value={shown((value as Json[])[i])}
            onCommit={(text) => change({ path: `${path}.${i}`, text })}
          />
        ))}
      </span>
    );
  }
  if (path === "topology.routers" && settingAt("topology.kind") === "custom") {
    return <output id={path}>{shown(value)}</output>;
  }
  return (
    <>
      <TextInput
        id={path}
        describedBy={describedBy}
        placeholder={field.optional ? "auto" : undefined}
        value={shown(value)}
        onCommit={(text) =>
          set(
            props,
            text === "" && field.optional ? {} : { text: field.kind === "number" ? text : withoutThousands(text) },
          )
        }
      />
      {field.levels || field.kind === "either" ? <Levels {...props} /> : null}
      {!field.levels && <Slider field={field} value={value} onSlide={(slid) => set(props, { value: slid })} />}
    </>
  );
}

function Levels(props: Props): JSX.Element | null {
  const { path, field } = props;
  const words = field.fields?.flatMap(({ choices = [] }) => choices.map(({ name }) => ({ name, value: name })));
  const levels = field.levels ?? words ?? [];
  if (levels.length === 0) return null;
  return (
    <fieldset class="levels" aria-label={`Named values of ${field.label}`}>
      {levels.map(({ name, value }) => (
        <button type="button" key={name} aria-pressed={settingAt(path) === value} onClick={() => set(props, { value })}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}
