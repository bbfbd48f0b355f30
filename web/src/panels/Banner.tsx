// The lines under the header: what this is, on a first visit, whose run is on screen, or that its program is stopped.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { IconButton } from "../controls/IconButton";
import { ManualLink } from "../controls/ManualLink";
import { popup } from "../controls/Popup";
import { visitExperiments } from "../experiments/study";
import { presenting, welcomed } from "../state/appearance";
import { watched } from "../state/history";
import { enqueue } from "../state/queue";
import { keepWatched, open, runPrograms } from "../state/scenario";
import { lessonName, moment, page, settings, writing } from "../state/store";

export function Banner(): JSX.Element | null {
  if (watched.value) return <Watching />;
  return welcomed.value ||
    presenting.value ||
    lessonName.value ||
    writing.value ||
    page.value !== "playground" ? null : (
    <Welcome />
  );
}

function Welcome(): JSX.Element {
  const showLessons = (): void => {
    popup.value = "Lessons";
    requestAnimationFrame(() => document.querySelector<HTMLElement>("#Lessons button")?.focus());
  };
  const close = (): void => {
    welcomed.value = true;
  };
  const showExample = (): Promise<unknown> => enqueue(() => open({ preset: "rerouting-example" })).then(close);
  return (
    <aside class="banner" aria-label="Welcome">
      <p>Gridhop simulates how a computing grid finds resources and finishes jobs while its parts fail.</p>
      <button type="button" onClick={showExample}>
        See the worked example
      </button>
      <button type="button" onClick={showLessons}>
        Take a lesson
      </button>
      <ManualLink to="playground">Read the manual</ManualLink>
      <IconButton icon="close" label="Close the welcome" onClick={close} />
    </aside>
  );
}

function Watching(): JSX.Element {
  return (
    <aside class="banner" aria-label="Watching a run">
      <p>
        This is the sweep's run with seed {String(settings.value.seed)}. Your own scenario is set aside, unless you
        change this one.
      </p>
      <button type="button" onClick={visitExperiments}>
        Return to the sweep
      </button>
      <button type="button" onClick={() => enqueue(keepWatched)}>
        Make it my scenario
      </button>
    </aside>
  );
}

const isStopped = computed((): boolean => {
  const { view, panes = [] } = moment.value ?? {};
  const programs = Object.keys(settings.value.programs ?? {});
  return Boolean(view?.stopped) && panes.some(({ strategy }) => programs.includes(strategy));
});

export function StoppedBanner(): JSX.Element | null {
  if (!isStopped.value || page.value !== "playground") return null;
  return (
    <aside class="banner" aria-label="Stopped program">
      <p role="status">
        The program is stopped until you ask for it. Meanwhile the run has a strategy that does nothing.
      </p>
      <button type="button" onClick={() => runPrograms()}>
        Run the program
      </button>
    </aside>
  );
}
