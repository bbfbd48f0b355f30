import type { JSX } from "preact";
import type { Plan, SweepView } from "../engine/protocol";
import { ALL, SETS } from "./view";

interface ChoiceProps {
  label: string;
  /** The text of an option for ALL, if there is to be one. */
  none?: string;
  options: string[];
  chosen: number;
  onChoose(index: number): void;
}

export function Choice({ label, none, options, chosen, onChoose }: ChoiceProps): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <select value={chosen} onChange={(event) => onChoose(Number(event.currentTarget.value))}>
        {none && <option value={ALL}>{none}</option>}
        {options.map((option, i) => (
          <option key={i} value={i}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Props {
  plan: Plan;
  view: SweepView;
  onChange(changed: Partial<SweepView>): void;
}

export function ViewControls({ plan: { legends, measures, ranges }, view, onChange }: Props): JSX.Element {
  const { rows, columns } = view;
  const axes = legends.map(({ label }) => label);
  const series = legends[columns]?.points ?? [];
  return (
    <div class="choices">
      <Choice
        label="Measure"
        options={measures.map(({ label }) => label)}
        chosen={measures.findIndex(({ name }) => name === view.measure)}
        onChoose={(i) => onChange({ measure: measures[i]?.name })}
      />
      {ranges.length > 1 && rows === SETS && (
        <Choice
          label="Against"
          none="What matters most"
          options={ranges.map(({ label }) => label)}
          chosen={ranges.findIndex(({ path }) => path === view.against)}
          onChoose={(i) => onChange({ against: ranges[i]?.path })}
        />
      )}
      {axes.length > 1 && (
        <>
          <Choice
            label="By"
            options={axes}
            chosen={rows}
            onChoose={(axis) => onChange({ rows: axis, ...(axis === columns && { columns: rows, minus: null }) })}
          />
          <Choice
            label="A series for each"
            options={axes}
            chosen={columns}
            onChoose={(axis) => onChange({ columns: axis, minus: null, ...(axis === rows && { rows: columns }) })}
          />
        </>
      )}
      {legends.map(
        ({ label, points }, axis) =>
          axis !== rows &&
          axis !== columns && (
            <Choice
              key={axis}
              label={label}
              none="Mean over all"
              options={points}
              chosen={view.at[axis] ?? ALL}
              onChoose={(point) => onChange({ at: view.at.with(axis, point) })}
            />
          ),
      )}
      {series.length > 1 && (
        <Choice
          label="Paired difference from"
          none="Nothing"
          options={series}
          chosen={view.minus ?? ALL}
          onChoose={(column) => onChange({ minus: column === ALL ? null : column })}
        />
      )}
    </div>
  );
}
