// What only the page needs to know of each model. The rest is in the model's description in Go.
import { computed } from "@preact/signals";
import { model, settingAt } from "./store";

interface Look {
  /** What the canvas shows, for a screen reader. */
  subject: string;
  /** Follows a time on the clock. */
  timeUnit: string;
  /** Its canvas is a network, to shade and edit, on which a whole request may happen within an instant. */
  hasNetwork: boolean;
  /** It has a table of sites, and a scheduler that takes new jobs. */
  hasSites: boolean;
  /** By path, for the first controls whose own unit would leave the number a riddle. */
  units: Record<string, string>;
  /** Each key's class in stage.css, and its meaning. */
  legend(shadedType: number, hasMessages: boolean): [string, string][];
}

/** Zones and saves are explained only where there are some. */
function jobsLegend(): [string, string][] {
  const keys: [string, string][] = [
    ["gauge", "A site's processors"],
    ["service", "Service: promised availability ≥ its threshold"],
    ["replica", "Replica; twins share a number"],
    ["planned", "Still to run"],
    ["deadline", "Deadline"],
    ["outage", "Site down"],
    ["cross", "Replica killed"],
  ];
  const sites = (settingAt("sites") ?? []) as { zone?: string }[];
  if (settingAt("failures.shared") || sites.some(({ zone }) => zone)) keys.push(["zone", "Whole zone down"]);
  if (settingAt("checkpoint.interval")) keys.push(["save", "Saving"], ["lost", "Work lost since the last save"]);
  return keys;
}

const LOOKS: Record<string, Look> = {
  discovery: {
    subject: "network",
    timeUnit: "",
    hasNetwork: true,
    hasSites: false,
    units: {},
    legend: (type, hasMessages) => [
      ["holder", `Holds type ${type}`],
      ["entry", "Nearer to farther"],
      ["badge", "Hops to that type, by its table"],
      ["arrow", "Next hop"],
      ["chip", "A type it holds"],
      ["stale", `Offline but believed; ${hasMessages ? "wrong" : "stale"} entry (!)`],
      ["known", "Offline and known"],
      ["request", "Request, with its type"],
      ["detour", "Re-routed leg or flood"],
      hasMessages ? ["message", "Message, with its entry; grey for other types"] : ["updated", "Table updated"],
      ["cross", "Down"],
    ],
  },
  jobs: {
    subject: "sites and their Gantt chart",
    timeUnit: " s",
    hasNetwork: false,
    hasSites: true,
    units: { "workload.meanRuntime": "seconds a job", "failures.availabilityScale": "× each site's own" },
    legend: jobsLegend,
  },
};

export const look = computed((): Look => LOOKS[model.value.name] as Look);
