// All that can be put in the editor. It is a list of buttons, since an arrow key on a closed select chooses at once.
import type { JSX } from "preact";
import { Confirm } from "../controls/Confirm";
import { closePopup, Popup } from "../controls/Popup";
import { challenge } from "../state/store";
import { useInView } from "./useInView";
import { dropVersion, type Version, versionsOf } from "./versions";
import { editRunning, load, running, toolkit, topic } from "./writing";

export function StartFrom(): JSX.Element {
  return (
    <Popup id="starts" name="Start from…" label="Code to start from" kind="menu">
      <Starts />
    </Popup>
  );
}

function Starts(): JSX.Element {
  const starter = challenge.value?.starter;
  const versions = versionsOf(topic.value);
  useInView("starts");
  return (
    <>
      {starter !== undefined ? (
        <Start label="The starter code" onChoose={() => load(starter)} />
      ) : (
        toolkit.value?.examples.map(({ title, source, name }) => (
          <Start key={name} label={title} onChoose={() => load(source, name)} />
        ))
      )}
      {running.value !== undefined && running.value !== starter && (
        <Start label="The code on the canvas" onChoose={editRunning} />
      )}
      {versions.length > 0 && <h2>Your earlier code</h2>}
      {versions.map((version) => (
        <Earlier key={version.name + version.source} version={version} />
      ))}
    </>
  );
}

function Start({ label, detail, onChoose }: { label: string; detail?: string; onChoose(): void }): JSX.Element {
  const choose = (): void => {
    closePopup();
    onChoose();
  };
  return (
    <button type="button" onClick={choose}>
      {label}
      {detail && <small>{detail}</small>}
    </button>
  );
}

function Earlier({ version }: { version: Version }): JSX.Element {
  const { name, source, time, milestones = ["not run"] } = version;
  const label = `${name}, ${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })}`;
  const lines = source.trimEnd().split("\n").length;
  const detail = [lines === 1 ? "1 line" : `${lines} lines`, ...milestones].join(", ");
  return (
    <div class="version">
      <Start label={label} detail={detail} onChoose={() => load(source, name)} />
      <Confirm
        name="Drop"
        label={`Drop ${label}`}
        question="Drop this version for good?"
        yes="Drop it"
        onConfirm={() => dropVersion(version)}
      />
    </div>
  );
}
