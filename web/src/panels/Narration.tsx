import type { JSX } from "preact";
import { moment, playing } from "../state/store";
import { useFit } from "./useFit";

export function Narration({ pane }: { pane: number }): JSX.Element {
  const { sentences = [], ended = false } = moment.value?.panes[pane] ?? {};
  const quiet = moment.value?.view.at === "0:0" ? "Nothing has happened yet. Press play, or step." : "All is quiet.";
  const latest = sentences.at(-1) ?? (moment.value && !ended ? quiet : "");
  return (
    <div class="narration" ref={useFit<HTMLDivElement>(latest + ended)}>
      <p class="earlier">{sentences.at(-2)}</p>
      {/* Playback is faster than speech, so only stepping is announced. */}
      <p class="latest" aria-live={playing.value ? "off" : "polite"}>
        {latest}
        {ended && <em> {moment.value?.ended ? "The run is over." : "This run is over."}</em>}
      </p>
    </div>
  );
}
