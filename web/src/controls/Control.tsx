// One setting's control, made from its description in Go.
import type { ComponentChildren, JSX } from "preact";
import type { Field, Json } from "../engine/protocol";
import { change } from "../state/scenario";
import { fieldAt, opened, settingAt } from "../state/store";
import { Problem } from "./Problem";
import { Select, usePending } from "./Select";
import { Slider } from "./Slider";
import { TextInput } from "./TextInput";

interface Props {
  path: string;
  field: Field;
}

const set = (path: string, value: Json): Promise<boolean> => change({ path, value }, { at: path });

async function slide(path: string, value: number): Promise<Json | undefined> {
  return (await change({ path, value }, { at: path, gesture: path })) ? settingAt(path) : undefined;
}

const shown = (value: Json | undefined): string =>
  typeof value === "number" && !Number.isInteger(value)
    ? String(Number(Math.abs(value) < 1 ? value.toPrecision(4) : value.toFixed(4)))
    : String(value ?? "");

interface ControlProps {
  path: string;
  /** In place of the setting's own, where that would leave the number a riddle. */
  unit?: string;
  /** Goes after the help. */
  children?: ComponentChildren;
}

export function Control({ path, unit, children }: ControlProps): JSX.Element {
  const field = fieldAt(path) as Field;
  const choice = field.choices?.find(({ name }) => name === settingAt(path));
  return (
    <div class="control">
      <label for={path}>
        {field.label} {(unit ?? field.unit) && <small>{unit ?? field.unit}</small>}
      </label>
      <Input path={path} field={field} />
      <Problem at={path} />
      <p class="help" id={`${path}-help`}>
        {opened.value.remarks.help[path] ?? choice?.help ?? field.help} {children}
      </p>
    </div>
  );
}

function Input(props: Props): JSX.Element {
  const { path, field } = props;
  const value = settingAt(path);
  const describedBy = `${path}-help`;
  if (field.kind === "boolean") return <Checkbox {...props} />;
  if (field.choices) {
    return (
      <Select id={path} describedBy={describedBy} value={String(value)} onChoose={(name) => set(path, name)}>
        {field.choices.map(({ name, label }) => (
          <option key={name} value={name} disabled={name === "custom"}>
            {label || name}
          </option>
        ))}
      </Select>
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
            onCommit={(text) => change({ path: `${path}.${i}`, text }, { at: path })}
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
        onCommit={(text) => change({ path, text }, { at: path })}
      />
      <Levels {...props} />
      {!field.levels && <Slider field={field} value={value} onSlide={(slid) => slide(path, slid)} />}
    </>
  );
}

function Checkbox({ path }: Props): JSX.Element {
  const [checked, check] = usePending(settingAt(path) === true, (value) => set(path, value));
  return <input id={path} type="checkbox" checked={checked} onChange={(event) => check(event.currentTarget.checked)} />;
}

function Levels({ path, field }: Props): JSX.Element | null {
  const words = field.fields?.flatMap(({ choices = [] }) => choices.map(({ name }) => ({ name, value: name })));
  const levels = field.levels ?? words ?? [];
  if (levels.length === 0) return null;
  return (
    <fieldset class="levels" aria-label={`Named values of ${field.label}`}>
      {levels.map(({ name, value }) => (
        <button type="button" key={name} aria-pressed={settingAt(path) === value} onClick={() => set(path, value)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}
