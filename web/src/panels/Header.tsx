import type { ComponentChildren, JSX } from "preact";
import { exportPicture } from "../canvas/picture";
import { IconButton } from "../controls/IconButton";
import { ManualLink } from "../controls/ManualLink";
import { closePopup, Popup } from "../controls/Popup";
import { Toggle } from "../controls/Toggle";
import type { Lesson } from "../engine/protocol";
import { visitExperiments } from "../experiments/study";
import { helping } from "../navigation/keyboard";
import { OpenButton } from "../navigation/OpenButton";
import { startChallenge } from "../programs/challenges";
import { hasPassed } from "../programs/versions";
import { chosenTheme, presenting, THEMES } from "../state/appearance";
import { exportGraphML, exportResult, exportScenario } from "../state/downloads";
import { allLessons, progressIn, scoreOf, startLesson } from "../state/lessons";
import { look } from "../state/looks";
import { canRedo, canUndo, redo, showModel, undo } from "../state/scenario";
import { catalog, model, page } from "../state/store";
import { Share } from "./Share";

export function Header(): JSX.Element {
  const current = page.value === "playground" ? model.value.name : page.value;
  const tab = (name: string, label: string, onClick: () => unknown): JSX.Element => (
    <button type="button" key={name} aria-current={name === current ? "page" : undefined} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <header class="top">
      <h1>
        <img src={new URL("gridhop.svg", import.meta.url).href} alt="" />
        Gridhop
      </h1>
      <nav aria-label="Views">
        {catalog.models.map(({ name, label }) => tab(name, label, () => showModel(name)))}
        {tab("experiments", "Experiments", visitExperiments)}
      </nav>
      <div class="tools">
        <Lessons />
        {page.value === "playground" ? <ScenarioTools /> : <OpenButton />}
        <Toggle id="present" state={presenting}>
          Present
        </Toggle>
        <More />
      </div>
    </header>
  );
}

function ScenarioTools(): JSX.Element {
  return (
    <>
      <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
      <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
      <OpenButton />
      <Share />
      <button type="button" class="desk" onClick={() => exportResult(false)}>
        Export JSON
      </button>
    </>
  );
}

function Item({ run, children }: { run(): unknown; children: ComponentChildren }): JSX.Element {
  const choose = (): void => {
    closePopup();
    run();
  };
  return (
    <button type="button" onClick={choose}>
      {children}
    </button>
  );
}

function standingIn(lesson: Lesson): string {
  const [{ step }, { asked, done, right }] = [progressIn(lesson.name), scoreOf(lesson)];
  if (done > 0 && done === asked) return `✓ Complete: ${right} of ${asked} right.`;
  return step > 0 ? `Go on from step ${step + 1}.` : lesson.goal;
}

function Lessons(): JSX.Element {
  return (
    <Popup id="Lessons" name="Lessons" kind="menu">
      {allLessons.value.map((lesson) => (
        <Item key={lesson.name} run={() => startLesson(lesson.name)}>
          <strong>{lesson.title}</strong>
          <small>{standingIn(lesson)}</small>
        </Item>
      ))}
      <h2>Challenges: write a strategy</h2>
      {catalog.challenges.map(({ name, title, goal }) => (
        <Item key={name} run={() => startChallenge(name)}>
          <strong>{title}</strong>
          <small>{hasPassed(title) ? "✓ Passed." : goal}</small>
        </Item>
      ))}
    </Popup>
  );
}

function More(): JSX.Element {
  const saves: [string, () => unknown, boolean][] = [
    [`Export with every ${model.value.item}`, () => exportResult(true), true],
    ["Save the scenario alone", exportScenario, true],
    ["Save the canvas as PNG", exportPicture, true],
    ["Save the network as GraphML", exportGraphML, look.value.hasNetwork],
  ];
  return (
    <Popup id="More" name="More" kind="menu">
      {saves
        .filter(([, , offered]) => offered && page.value === "playground")
        .map(([label, run]) => (
          <Item key={label} run={run}>
            {label}
          </Item>
        ))}
      <Item
        run={() => {
          helping.value = true;
        }}
      >
        Help and keys
      </Item>
      <ManualLink to="playground">Manual</ManualLink>
      <label class="inline">
        Theme
        <select
          value={chosenTheme.value}
          onChange={(event) => {
            chosenTheme.value = event.currentTarget.value;
          }}
        >
          {THEMES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
    </Popup>
  );
}
