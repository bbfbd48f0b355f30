import type { JSX } from "preact";
import { moment, playing } from "../state/store";

export function Narration({ pane }: { pane: number }): JSX.Element {
  const sentences = moment.value?.panes[pane]?.sentences ?? [];
  const quiet = moment.value?.view.at === "0:0" ? "Nothing has happened yet. Press play, or step." : "All is quiet.";
  return (
    <div class="narration">
      <p class="earlier">{sentences.at(-2)}</p>
      {/* Playback is faster than speech, so only stepping is announced. */}
      <p class="latest" aria-live={playing.value ? "off" : "polite"}>
        {sentences.at(-1) ?? (moment.value && !moment.value.ended && quiet)}
        {moment.value?.ended && <em> The run is over.</em>}
      </p>
    </div>
  );
}
