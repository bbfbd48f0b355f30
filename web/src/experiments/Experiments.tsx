import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ManualLink } from "../controls/ManualLink";
import { Select } from "../controls/Select";
import { reveal } from "../panels/reveal";
import { Builder } from "./Builder";
import { loadIntoBuilder } from "./draft";
import { Explorer } from "./Explorer";
import { Papers } from "./Papers";
import type { Runner } from "./runner";
import { BUILT_IN, builtIn, chooseSweep, rerunPapers, runner, sheet, sheetId, sheets } from "./study";
import { Toolbar } from "./Toolbar";
import "./experiments.css";

export function Experiments(): JSX.Element {
  return (
    <main class="experiments">
      <div class="side">
        <Sources />
        <Builder />
      </div>
      {runner.value && <Results key={runner.value.keeper} runner={runner.value} />}
    </main>
  );
}

function Sources(): JSX.Element {
  const own = sheets.value.filter(({ id }) => !BUILT_IN.some(({ name }) => name === id));
  return (
    <div class="sources">
      <div class="control">
        <label for="sweep">Sweep</label>
        <Select id="sweep" value={sheetId.value} onChoose={chooseSweep}>
          {BUILT_IN.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
          {own.length > 0 && (
            <optgroup label="Your own">
              {own.map(({ id, title }, i) => (
                <option key={id} value={id}>
                  {i + 1}. {title}
                </option>
              ))}
            </optgroup>
          )}
        </Select>
      </div>
      <button type="button" onClick={rerunPapers}>
        Rerun both papers
      </button>
    </div>
  );
}

function ownHeading({ isPapers, runs, plans }: Runner, file = ""): { title: string; about: string } {
  if (!isPapers) return { title: `Your sweep: ${plans[0]?.title}`, about: "" };
  return runs > 0
    ? { title: "Both papers, continued", about: `${file} was saved before the end, so the rest is run here.` }
    : { title: "Both papers, as saved", about: `The figures are those of ${file}, and were not run again.` };
}

function Results({ runner }: { runner: Runner }): JSX.Element {
  const { title, about } = builtIn.value ?? ownHeading(runner, sheet.value?.title);
  const heading = useRef<HTMLHeadingElement>(null);
  // On a phone the form that starts a sweep is below the results.
  useEffect(() => reveal(heading.current), []);
  const edit = async (): Promise<void> => {
    if (await loadIntoBuilder(runner)) requestAnimationFrame(() => document.getElementById("builder")?.focus());
  };
  return (
    <section class="results" aria-labelledby="results">
      <h2 id="results" ref={heading}>
        {title}
      </h2>
      <p class="help">
        {about} {runner.isPapers && <ManualLink to="verdicts">How a verdict is reached</ManualLink>}
      </p>
      {!runner.isPapers && (
        <p class="help">
          Run on {runner.plans[0]?.about}.{" "}
          <button type="button" class="link" onClick={edit}>
            Load into the builder
          </button>
        </p>
      )}
      <Toolbar runner={runner} />
      {runner.isPapers ? <Papers runner={runner} /> : <Explorer runner={runner} />}
    </section>
  );
}
