import type { JSX } from "preact";
import { formatNumber } from "../format";
import { LinkText, ShareSheet } from "../panels/Share";
import { addressWith } from "../state/links";
import { report } from "../state/notices";
import type { Runner } from "./runner";
import { builtIn, cancel, resume, sweepFragment } from "./study";

export function Toolbar({ runner }: { runner: Runner }): JSX.Element {
  const link = (): string => sweepFragment.value && addressWith(sweepFragment.value);
  const linkProblem = runner.isPapers ? "this result is from a file, so share that" : runner.plans[0]?.linkProblem;
  const name = builtIn.value?.name ?? (runner.isPapers ? "papers" : "sweep");
  return (
    <div class="run-bar">
      {runner.runs > 0 && <Progress runner={runner} />}
      <ShareSheet id="sweep-link" link={link}>
        {link() ? <LinkText link={link()} /> : <p>No link: {linkProblem}.</p>}
      </ShareSheet>
      {(["json", "csv"] as const).map((format) => (
        <button key={format} type="button" onClick={() => runner.save(name, format).catch(report)}>
          Export {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

function Progress({ runner: { done, runs, running } }: { runner: Runner }): JSX.Element {
  const finished = done.value === runs;
  return (
    <div class="progress">
      <button type="button" aria-disabled={finished} onClick={() => finished || (running.value ? cancel() : resume())}>
        {running.value || finished ? "Cancel" : "Resume"}
      </button>
      <progress aria-label="Runs" value={done.value} max={runs} />
      <span class="clock">
        {formatNumber(done.value)} of {formatNumber(runs)} runs
      </span>
      <span class="unseen" role="status">
        {finished ? "Finished" : running.value ? "Running" : "Stopped"}
      </span>
    </div>
  );
}
