import type { JSX } from "preact";
import { Stage } from "./canvas/Stage";
import { Settings } from "./controls/Settings";
import { Experiments } from "./experiments/Experiments";
import { ColumnChooser } from "./imports/ColumnChooser";
import { OfferSheet } from "./navigation/OfferSheet";
import { Banner, StoppedBanner } from "./panels/Banner";
import { Figures } from "./panels/Figures";
import { Header } from "./panels/Header";
import { Help } from "./panels/Help";
import { Inspector } from "./panels/Inspector";
import { Lesson, TaskReminder } from "./panels/Lesson";
import { Notices } from "./panels/Notices";
import { Transport } from "./panels/Transport";
import { WritingPanel } from "./programs/WritingPanel";
import { presenting } from "./state/appearance";
import { embedded, lessonName, page, shows, writing } from "./state/store";

export function App(): JSX.Element {
  return (
    <>
      {embedded.value ? (
        <header class="unseen">
          <h1>Gridhop</h1>
        </header>
      ) : (
        <>
          <Header />
          <Banner />
        </>
      )}
      <StoppedBanner />
      <Playground />
      {page.value === "experiments" && <Experiments />}
      <Notices />
      <Help />
      <ColumnChooser />
      <OfferSheet />
    </>
  );
}

/** Hidden rather than removed under another view, so that the canvas need not load again. */
function Playground(): JSX.Element {
  const inLesson = lessonName.value !== "";
  // A lesson's tasks need the settings even on a projector.
  const withSettings = shows("settings") && (!presenting.value || inLesson);
  return (
    <main
      class="playground"
      data-embedded={embedded.value !== null}
      data-lesson={inLesson}
      hidden={page.value !== "playground"}
    >
      {(withSettings || inLesson || writing.value) && (
        <aside class="side" aria-label="Settings" data-writing={writing.value}>
          {inLesson && <Lesson />}
          {writing.value && <WritingPanel />}
          {withSettings && (
            <div class="scroller">
              <TaskReminder />
              <Settings />
            </div>
          )}
        </aside>
      )}
      <Stage />
      {shows("transport") && <Transport />}
      {shows("inspector") && <Inspector />}
      {shows("figures") && <Figures />}
    </main>
  );
}
