import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "../controls/IconButton";
import { formatNumber } from "../format";
import { jump, SPEEDS, seek, setSpeed, speed, step, stepBack, toEnd, toggle, toStart } from "../state/playback";
import { endTime, isDiscovery, model, moment, playing } from "../state/store";

export function Transport(): JSX.Element {
  return (
    <section class="transport" aria-label="Playback">
      <div class="buttons">
        <IconButton icon="start" label="Back to the start" onClick={toStart} />
        <IconButton icon="back" label="Step back" onClick={stepBack} />
        <IconButton
          primary
          icon={playing.value ? "pause" : "play"}
          label={playing.value ? "Pause" : "Play"}
          onClick={toggle}
        />
        <IconButton icon="step" label="Step" onClick={step} />
        <IconButton icon="end" label="Skip to the end" onClick={toEnd} />
        <select
          aria-label="Speed"
          value={speed.value}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((value) => (
            <option key={value} value={value}>
              {formatNumber(value)}×
            </option>
          ))}
        </select>
      </div>
      <Timeline />
      <Jump key={model.value.name} marks={model.value.marks} />
    </section>
  );
}

function Timeline(): JSX.Element {
  const time = moment.value?.time ?? 0;
  const end = endTime.value;
  const unit = isDiscovery.value ? "" : " s";
  const reading = `${formatNumber(time)} of ${end === null ? "…" : formatNumber(end)}${unit}`;
  return (
    <div class="timeline">
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={reading}
        step="any"
        max={end ?? 2 * time + 1}
        value={time}
        onInput={({ currentTarget: { valueAsNumber, max } }) =>
          end !== null && valueAsNumber >= Number(max) ? toEnd() : seek(`${valueAsNumber.toFixed(6)}:0`)
        }
      />
      <span class="clock" data-at={moment.value?.view.at}>
        Time {reading}
        {isDiscovery.value && `, step ${moment.value?.view.at.split(":")[1] ?? 0}`}
      </span>
    </div>
  );
}

function Jump({ marks }: { marks: string[] }): JSX.Element {
  const mark = useSignal(marks[0] ?? "");
  return (
    <div class="buttons">
      <IconButton icon="previous" label={`Previous ${mark.value}`} onClick={() => jump(mark.value, true)} />
      <select
        aria-label="Event to jump to"
        onChange={(event) => {
          mark.value = event.currentTarget.value;
        }}
      >
        {marks.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <IconButton icon="next" label={`Next ${mark.value}`} onClick={() => jump(mark.value, false)} />
    </div>
  );
}
