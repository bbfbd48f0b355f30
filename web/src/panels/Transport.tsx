import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "../controls/IconButton";
import { Range } from "../controls/Range";
import { Select } from "../controls/Select";
import { formatNumber } from "../format";
import { look } from "../state/looks";
import { report } from "../state/notices";
import { jump, SPEEDS, seek, setSpeed, step, stepBack, toEnd, toggle, toStart } from "../state/playback";
import { query } from "../state/session";
import { endTime, model, moment, opened, playing, speed } from "../state/store";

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
        <Select label="Speed" value={String(speed.value)} onChoose={(value) => setSpeed(Number(value))}>
          {SPEEDS.map((value) => (
            <option key={value} value={value}>
              {formatNumber(value)}×
            </option>
          ))}
        </Select>
      </div>
      <Timeline />
      <Jump key={model.value.name} marks={model.value.marks} />
    </section>
  );
}

/** Drops the millionth by which a user's action follows the moment on screen. */
const formatTime = (time: number): string => formatNumber(Number(time.toFixed(4)));

function Timeline(): JSX.Element {
  const { time = 0, reached } = moment.value ?? {};
  const end = endTime.value;
  const { timeUnit, hasNetwork } = look.value;
  const reading = `${formatTime(time)} of ${end === null ? "…" : formatTime(end)}${timeUnit}`;
  // A slider's last value may be rounded down a little.
  const slide = (to: number): Promise<boolean> =>
    end !== null && to >= end * (1 - 1e-9) ? toEnd() : seek(`${to.toFixed(6)}:0`);
  return (
    <div class="timeline">
      <Range label="Timeline" reading={reading} step="any" max={end ?? 2 * time + 1} value={time} onSlide={slide} />
      <span class="clock" data-at={reached}>
        Time {reading}
        {hasNetwork && `, step ${reached?.split(":")[1] ?? 0}`}
      </span>
      {hasNetwork && <Steps />}
    </div>
  );
}

/** Counting an instant's steps is a replay, so it waits until the picture is drawn and a drag has paused. */
const STILL_MS = 40;

/** Scrubs the steps of the latest instant, in which a whole request may happen. */
function Steps(): JSX.Element {
  const last = useSignal("0:0");
  const instant = useComputed(() => (playing.value ? undefined : moment.value?.time));
  useSignalEffect(() => {
    if (instant.value === undefined || !opened.value) return;
    const wish = new AbortController();
    const ask = (): Promise<void> =>
      query("instant", {}, { signal: wish.signal }).then(({ body }) => {
        if (!wish.signal.aborted) last.value = body;
      }, report);
    const timer = setTimeout(ask, STILL_MS);
    return () => {
      clearTimeout(timer);
      wish.abort();
    };
  });
  const [time, step] = (moment.value?.reached ?? "0:0").split(":");
  const [lastTime, steps] = playing.value ? [time, step] : last.value.split(":");
  const taken = Number(time === lastTime ? step : steps);
  return (
    <Range
      label="Steps within the instant"
      reading={`${taken} of ${steps}`}
      max={Number(steps)}
      value={taken}
      onSlide={(to) => seek(`${lastTime}:${to}`)}
    />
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
