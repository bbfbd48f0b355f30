import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { OpenButton } from "../controls/OpenButton";
import type { Queries } from "../engine/protocol";
import { fieldsOf } from "../state/links";
import { report } from "../state/notices";
import { openFile } from "../state/scenario";
import { query } from "../state/session";
import { catalog, page } from "../state/store";
import { Builder } from "./Builder";
import { Explorer } from "./Explorer";
import { Papers } from "./Papers";
import { begin, beginNamed, opening, PAPERS, type Study, study } from "./study";
import { Toolbar } from "./Toolbar";
import "./experiments.css";

const offer = signal<Queries["listSweeps"][1] | null>(null);

const BOTH_PAPERS = {
  title: "Both papers, rerun",
  about:
    "Each claim beside what Gridhop measures. The papers leave some settings open, so a claim that does not hold here may hold under theirs.",
};

/** Opens a `#sweep=` link, and tells whether it could. */
export async function openSweepLink(hash: string): Promise<boolean> {
  const value = fieldsOf(hash).get("sweep") ?? "";
  const isOpen = study.peek()?.fragment === `sweep=${value}`;
  const opened = isOpen || (await (/^[a-z]/.test(value) ? beginNamed(value) : begin({ link: hash })));
  if (opened) page.value = "experiments";
  return opened;
}

async function openSweepFile(file: File | undefined): Promise<void> {
  if (!file) return;
  if (!/\.json$/i.test(file.name)) return openFile(file); // a network or a trace, for the playground
  // The engine refuses what passes its limit, so reading stops just after.
  await begin({ file: file.name }, "", new Uint8Array(await file.slice(0, catalog.fileBytes + 1).arrayBuffer()));
}

async function enter(): Promise<void> {
  offer.value ??= (await query("listSweeps", {})).body;
  if (!study.peek() && !opening.peek()) await beginNamed(offer.value.presets[0]?.name ?? PAPERS);
}

export function Experiments(): JSX.Element {
  useEffect(() => {
    enter().catch(report);
  }, []);
  return (
    <main
      class="experiments"
      onDrop={(event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        event.stopPropagation(); // the window would open it as a scenario
        openSweepFile(event.dataTransfer.files[0]).catch(report);
      }}
    >
      <div class="side">
        <Sources />
        {offer.value && <Builder seeds={offer.value.seeds} />}
      </div>
      {study.value && <Results key={study.value.keeper} study={study.value} />}
    </main>
  );
}

function Sources(): JSX.Element {
  return (
    <div class="sources">
      <div class="control">
        <label for="sweep">Sweep</label>
        <select id="sweep" value={study.value?.name ?? ""} onChange={(event) => beginNamed(event.currentTarget.value)}>
          <option value="" disabled>
            Your own
          </option>
          {offer.value?.presets.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
          <option value={PAPERS}>{BOTH_PAPERS.title}</option>
        </select>
      </div>
      <button type="button" onClick={() => beginNamed(PAPERS)}>
        Rerun both papers
      </button>
      <OpenButton onFile={openSweepFile} />
    </div>
  );
}

function Results({ study }: { study: Study }): JSX.Element {
  const preset = offer.value?.presets.find(({ name }) => name === study.name);
  const { title, about } = study.name === PAPERS ? BOTH_PAPERS : (preset ?? { title: "Your sweep", about: "" });
  // On a phone the form that starts a sweep is below the results.
  useEffect(() => {
    document.getElementById("results")?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <section class="results" aria-labelledby="results">
      <h2 id="results">{title}</h2>
      {about && <p class="help">{about}</p>}
      <Toolbar study={study} />
      {study.name === PAPERS ? <Papers study={study} /> : <Explorer study={study} measure={preset?.measure} />}
    </section>
  );
}
