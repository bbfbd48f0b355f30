import type { ComponentChildren, JSX } from "preact";
import { IconButton } from "../controls/IconButton";
import { OpenButton } from "../controls/OpenButton";
import { chosenTheme, presenting, THEMES } from "../state/appearance";
import { exportGraphML, exportPicture, exportResult, exportScenario } from "../state/downloads";
import { history } from "../state/history";
import { helping } from "../state/keyboard";
import { startLesson } from "../state/lessons";
import { openFile, redo, showModel, undo } from "../state/scenario";
import { catalog, isDiscovery, model, page } from "../state/store";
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
        {tab("experiments", "Experiments", () => {
          page.value = "experiments";
        })}
      </nav>
      <div class="tools">
        <Lessons />
        {page.value === "playground" && <ScenarioTools />}
        <button
          type="button"
          class="roomy"
          aria-pressed={presenting.value}
          onClick={() => {
            presenting.value = !presenting.value;
          }}
        >
          Present
        </button>
        <More />
      </div>
    </header>
  );
}

function ScenarioTools(): JSX.Element {
  const { entries, index } = history.value;
  return (
    <>
      <IconButton icon="undo" label="Undo" disabled={index < 1} onClick={undo} />
      <IconButton icon="redo" label="Redo" disabled={index >= entries.length - 1} onClick={redo} />
      <OpenButton onFile={openFile} />
      <Share />
      <button type="button" class="desk" onClick={() => exportResult(false)}>
        Export JSON
      </button>
    </>
  );
}

function Menu({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <button type="button" popovertarget={name}>
        {name}
      </button>
      <div id={name} popover="auto" class="sheet menu">
        {children}
      </div>
    </>
  );
}

function Item({ of, run, children }: { of: string; run(): unknown; children: ComponentChildren }): JSX.Element {
  return (
    <button type="button" popovertarget={of} popovertargetaction="hide" onClick={run}>
      {children}
    </button>
  );
}

function Lessons(): JSX.Element {
  return (
    <Menu name="Lessons">
      {catalog.lessons.map(({ name, title, goal }) => (
        <Item key={name} of="Lessons" run={() => startLesson(name)}>
          <strong>{title}</strong>
          <small>{goal}</small>
        </Item>
      ))}
    </Menu>
  );
}

function More(): JSX.Element {
  const saves: [string, () => unknown, boolean][] = [
    [`Export with every ${isDiscovery.value ? "request" : "job"}`, () => exportResult(true), true],
    ["Save the scenario alone", exportScenario, true],
    ["Save the canvas as PNG", exportPicture, true],
    ["Save the network as GraphML", exportGraphML, isDiscovery.value],
  ];
  return (
    <Menu name="More">
      {saves
        .filter(([, , offered]) => offered && page.value === "playground")
        .map(([label, run]) => (
          <Item key={label} of="More" run={run}>
            {label}
          </Item>
        ))}
      <Item
        of="More"
        run={() => {
          helping.value = true;
        }}
      >
        Help and keys
      </Item>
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
    </Menu>
  );
}
