import type { JSX } from "preact";
import type { Judgement, Rerun } from "../engine/protocol";
import { Assumptions } from "./Assumptions";
import { FigureChart } from "./FigureChart";
import { whole } from "./plots";
import type { Runner } from "./runner";
import { chooseSweep, watchSet } from "./study";
import { FigureTable, Table } from "./Table";
import { useLive } from "./useLive";

const MEANINGS = {
  "holds throughout": "The figure has the direction claimed in every sampled set of assumptions.",
  "depends on assumptions": "It has in some sets, and not in others.",
  "holds nowhere": "It has in none.",
  holds: "In one set alone, such as our defaults: the 95% interval agrees with the paper's figure.",
  "same direction, another size": "The interval is above 0, but rules out the size of the paper's lead.",
  "does not hold": "The interval rules the claim out.",
  "cannot be told": "The interval is too wide to say.",
};

export function Papers({ runner }: { runner: Runner }): JSX.Element {
  // A claim waits for its whole sweep, and drawing so many charts any oftener would slow the runs.
  const reproduction = useLive(runner, () => runner.keeper.call("reproduce", {}), null, runner.sweepsDone)?.body;
  const changes = Object.entries(reproduction?.set ?? {}).map(([path, value]) => `${path}=${JSON.stringify(value)}`);
  return (
    <>
      {changes.length > 0 && <p class="warning">Our defaults were changed: {changes.join(", ")}.</p>}
      <dl class="verdicts" aria-label="What the verdicts mean">
        {Object.entries(MEANINGS).map(([verdict, meaning]) => [
          <dt key={verdict} data-verdict={verdict}>
            {verdict}
          </dt>,
          <dd key={meaning}>{meaning}</dd>,
        ])}
      </dl>
      {reproduction?.papers.map((rerun, paper) => (
        <Paper
          key={rerun.sweep}
          rerun={rerun}
          onWatch={(claim, set) => watchSet(runner, { paper, claim, set }, rerun.claims[claim]?.watch?.rival ?? "")}
        />
      ))}
    </>
  );
}

function claimRow(judgement: Judgement): JSX.Element[] {
  const { claim, measure, stated, measured, atDefaults, verdict, share, reason, chart } = judgement;
  return [
    <span key="claim">
      {claim} <small>{measure}</small>
    </span>,
    <span key="stated" class="unbroken">
      <dfn>The paper: </dfn>
      {stated}
    </span>,
    <span key="measured" class="unbroken">
      <dfn>At our defaults: </dfn>
      {measured.text} {atDefaults !== verdict && <small>{atDefaults}</small>}
    </span>,
    <span key="verdict">
      <span class="with-share">
        <span data-verdict={verdict}>{verdict}</span>
        {chart && share !== undefined && (
          <span>
            <meter value={share} aria-hidden="true" />
            {Math.round(100 * share)}% of sets
          </span>
        )}
      </span>
      <small>{reason}</small>
    </span>,
  ];
}

function Paper({ rerun, onWatch }: { rerun: Rerun; onWatch(claim: number, set: number): void }): JSX.Element {
  const { title, sweep, conclusion, claims, figures } = rerun;
  return (
    <section class="paper" aria-label={title}>
      <h3>{title}</h3>
      <p>{conclusion}</p>
      <div class="claims">
        <Table
          caption={`Claims of ${title}, with 95% intervals. Above 0 is the direction claimed.`}
          columns={["Claim", "The paper", "At our defaults", "Verdict"]}
          rows={claims.map(claimRow)}
        />
      </div>
      {rerun.sensitivity && <Assumptions rerun={rerun} sets={rerun.sensitivity} onWatch={onWatch} />}
      <h4>The paper's experiment, at our defaults</h4>
      <button type="button" class="link" onClick={() => chooseSweep(sweep)}>
        Explore its sweep and runs
      </button>
      <div class="cards">
        {figures.map((figure) => (
          <FigureChart key={figure.title} figure={figure} shown={whole(figure)} />
        ))}
      </div>
      <details>
        <summary>These charts as tables</summary>
        {figures.map((figure) => (
          <FigureTable
            key={figure.title}
            caption={`${figure.scale}, by ${figure.rows.label}`}
            figure={figure}
            shown={whole(figure)}
          />
        ))}
      </details>
    </section>
  );
}
