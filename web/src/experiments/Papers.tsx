import type { JSX } from "preact";
import type { Finding, Rerun } from "../engine/protocol";
import { FigureChart } from "./FigureChart";
import { whole } from "./plots";
import type { Runner } from "./runner";
import { chooseSweep } from "./study";
import { FigureTable, Table } from "./Table";
import { useLive } from "./useLive";

export function Papers({ runner }: { runner: Runner }): JSX.Element {
  const answer = useLive(runner, () => runner.keeper.call("reproduce", {}), null);
  return (
    <>
      {answer?.body.papers.map((paper) => (
        <Paper key={paper.sweep} {...paper} />
      ))}
    </>
  );
}

function verdict({ verdict }: Finding, text: string): JSX.Element {
  return <span data-verdict={verdict}>{text}</span>;
}

function Paper({ title, sweep, seeds, claims, figures, sensitivity }: Rerun): JSX.Element {
  return (
    <section class="paper" aria-label={title}>
      <h3>{title}</h3>
      <button type="button" class="link" onClick={() => chooseSweep(sweep)}>
        Explore its sweep and runs
      </button>
      <Table
        caption={`Claims, over ${seeds} seeds with 95% intervals. Above 0 is the direction claimed.`}
        columns={["Claim", "The paper", "Gridhop", "Verdict"]}
        rows={claims.map((finding) => [
          <span key="claim">
            {finding.claim} <small>{finding.measure}</small>
          </span>,
          finding.stated,
          finding.measured.text,
          verdict(finding, finding.verdict),
        ])}
      />
      <div class="cards">
        {figures.map((figure) => (
          <FigureChart key={figure.title} figure={figure} shown={whole(figure)} />
        ))}
      </div>
      <details>
        <summary>These charts as tables</summary>
        {figures.map((figure) => (
          <FigureTable key={figure.title} caption={figure.scale} figure={figure} shown={whole(figure)} />
        ))}
      </details>
      {sensitivity && (
        <Table
          caption="The claims under other assumptions, changed one at a time"
          columns={["Claim", ...sensitivity.map(({ label }) => label)]}
          rows={claims.map(({ claim }, i) => [
            claim,
            ...sensitivity.map(({ claims }) => claims[i] as Finding).map((finding) => verdict(finding, finding.brief)),
          ])}
        />
      )}
    </section>
  );
}
