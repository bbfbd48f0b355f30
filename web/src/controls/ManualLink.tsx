import type { ComponentChildren, JSX } from "preact";

/** A test of the build checks that each of these is in the manual. */
const TOPICS = {
  playground: "playground.html",
  comparing: "playground.html#comparing",
  editing: "playground.html#editing-a-network",
  files: "files.html",
  programs: "programs.html",
  serving: "hosting.html#serving-a-class",
  experiments: "experiments.html",
  verdicts: "reproduction.html#how-a-verdict-is-reached",
  discovery: "discovery.html",
  "discovery strategies": "discovery.html#strategies",
  "discovery settings": "scenario.html#settings-of-discovery",
  jobs: "jobs.html",
  "jobs strategies": "jobs.html#strategies",
  "jobs settings": "scenario.html#settings-of-jobs",
};

export type Topic = keyof typeof TOPICS;

/** It opens beside the page, so that a run or sweep goes on. */
export function ManualLink({ to, children }: { to: Topic; children: ComponentChildren }): JSX.Element {
  return (
    <a href={`manual/${TOPICS[to]}`} target="_blank" rel="noopener">
      {children}
    </a>
  );
}
