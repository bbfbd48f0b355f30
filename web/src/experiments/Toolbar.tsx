import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { formatNumber } from "../format";
import { copyText, LinkText, ShareSheet } from "../panels/Share";
import { addressWith } from "../state/links";
import { report } from "../state/notices";
import type { Study } from "./study";

export function Toolbar({ study }: { study: Study }): JSX.Element {
  return (
    <div class="run-bar">
      <Progress study={study} />
      <Link study={study} />
      {(["json", "csv"] as const).map((format) => (
        <button key={format} type="button" onClick={() => study.save(format).catch(report)}>
          Export {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

function Progress({ study }: { study: Study }): JSX.Element {
  const { done, runs, running } = study;
  const finished = done.value === runs;
  return (
    <div class="progress">
      <button
        type="button"
        aria-disabled={finished}
        onClick={() => finished || (running.value ? study.cancel() : study.run())}
      >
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

function Link({ study: { fragment, plans } }: { study: Study }): JSX.Element {
  const copied = useSignal(false);
  const link = addressWith(fragment);
  const copy = async (): Promise<void> => {
    copied.value = fragment !== "" && (await copyText(link));
  };
  return (
    <ShareSheet id="sweep-link" copied={copied.value} onCopy={copy}>
      {fragment ? <LinkText link={link} /> : <p>No link: {plans[0].linkProblem}.</p>}
    </ShareSheet>
  );
}
