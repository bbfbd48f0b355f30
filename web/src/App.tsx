import type { JSX } from "preact";
import { Stage } from "./canvas/Stage";
import { Settings } from "./controls/Settings";
import { Experiments } from "./experiments/Experiments";
import { Figures } from "./panels/Figures";
import { Header } from "./panels/Header";
import { Help } from "./panels/Help";
import { Inspector } from "./panels/Inspector";
import { Lesson } from "./panels/Lesson";
import { Notices } from "./panels/Notices";
import { Transport } from "./panels/Transport";
import { presenting } from "./state/appearance";
import { progress } from "./state/lessons";
import { embedded, page, shows } from "./state/store";

export function App(): JSX.Element {
  return (
    <>
      {embedded.value ? (
        <header class="unseen">
          <h1>Gridhop</h1>
        </header>
      ) : (
        <Header />
      )}
      <Playground />
      {page.value === "experiments" && <Experiments />}
      <Notices />
      <Help />
    </>
  );
}

/** Hidden rather than removed under another view, so that the canvas need not load again. */
function Playground(): JSX.Element {
  // A lesson's tasks need the settings even on a projector.
  const withSettings = shows("settings") && (!presenting.value || progress.value !== null);
  return (
    <main class="playground" data-embedded={embedded.value !== null} hidden={page.value !== "playground"}>
      {(withSettings || progress.value) && (
        <aside class="side" aria-label="Settings">
          {progress.value && <Lesson />}
          {withSettings && <Settings />}
        </aside>
      )}
      <Stage />
      {shows("transport") && <Transport />}
      {shows("inspector") && <Inspector />}
      {shows("figures") && <Figures />}
    </main>
  );
}
