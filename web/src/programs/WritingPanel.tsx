// The panel in which a program is written, beside the canvas.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls/IconButton";
import { ManualLink } from "../controls/ManualLink";
import type { Exercise, ReferenceSection } from "../engine/protocol";
import { takeFocus } from "../panels/reveal";
import { useFocusReturn } from "../panels/useFocusReturn";
import { download } from "../state/downloads";
import { challenge, stopWriting } from "../state/store";
import { Code } from "./Code";
import { check, run } from "./challenges";
import { Goals } from "./Goals";
import { HandedIn, HandInButton } from "./HandIn";
import "./programs.css";
import { StartFrom } from "./StartFrom";
import { edit, program, toolkit, topic } from "./writing";

export function WritingPanel(): JSX.Element {
  const exercise = challenge.value;
  const isReady = toolkit.value && program.value?.topic === topic.value;
  useFocusReturn("#write");
  return (
    <section class="writing" aria-label={exercise ? "Challenge" : "Your strategy"}>
      <header>
        <h2>{exercise?.title ?? "Your strategy"}</h2>
        <IconButton icon="close" label={exercise ? "Leave the challenge" : "Close the editor"} onClick={stopWriting} />
      </header>
      {exercise && <Statement key={exercise.link} exercise={exercise} />}
      {isReady ? (
        <>
          <Code key={topic.value} />
          <Buttons />
          {exercise && <Goals exercise={exercise} />}
          <Reference sections={toolkit.value?.reference ?? []} />
        </>
      ) : (
        <p role="status">Loading the editor…</p>
      )}
    </section>
  );
}

/** Shows what stands between backquotes as code. */
function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((part, i) => (i % 2 === 1 ? <code key={part}>{part}</code> : part))}</>;
}

function Statement({ exercise: { statement, hint } }: { exercise: Exercise }): JSX.Element {
  const text = useRef<HTMLDivElement>(null);
  useEffect(() => takeFocus(text.current), []);
  return (
    <div ref={text} class="statement" tabIndex={-1}>
      {statement.map((paragraph) => (
        <p key={paragraph}>
          <Prose text={paragraph} />
        </p>
      ))}
      {hint && (
        <details>
          <summary>Hint</summary>
          <Prose text={hint} />
        </details>
      )}
    </div>
  );
}

function Buttons(): JSX.Element {
  const { name = "", source = "" } = program.value ?? {};
  return (
    <div class="buttons">
      <button type="button" class={challenge.value ? undefined : "primary"} onClick={run}>
        Run
      </button>
      {challenge.value ? (
        <>
          <button type="button" class="primary" onClick={check}>
            Check
          </button>
          <HandInButton />
        </>
      ) : (
        <label class="inline">
          as
          <input
            type="text"
            aria-label="Name of the program"
            value={name}
            onInput={(event) => edit({ name: event.currentTarget.value })}
          />
        </label>
      )}
      <span class="spacer" />
      <button type="button" onClick={() => download(`${name}.star`, source, "text/plain")}>
        Save file
      </button>
      <StartFrom />
      <HandedIn />
    </div>
  );
}

function Reference({ sections }: { sections: ReferenceSection[] }): JSX.Element {
  return (
    <div class="reference">
      <h3>Reference</h3>
      {sections.map(({ name, entries }, i) => (
        <details key={name}>
          <summary>{i === 0 ? "Functions that you define" : <code>{name}</code>}</summary>
          <dl>
            {entries.map((entry) => (
              <div key={entry.name}>
                <dt>
                  {i === 0 ? "def " : `${name}.`}
                  {entry.name}
                  {entry.parameters && `(${entry.parameters.join(", ")})`}
                </dt>
                <dd>{entry.help}</dd>
              </div>
            ))}
          </dl>
        </details>
      ))}
      <p class="help">
        The language is Starlark, a small Python. <code>print</code> writes under the canvas, and the inspector shows{" "}
        <code>memory</code>. <ManualLink to="programs">The manual</ManualLink> has the rest.
      </p>
    </div>
  );
}
