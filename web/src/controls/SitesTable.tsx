import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import type { Assignment } from "../engine/protocol";
import { formatNumber } from "../format";
import { enqueue } from "../state/queue";
import { alter } from "../state/scenario";
import { moment, settingAt } from "../state/store";
import { IconButton } from "./IconButton";
import { usePages } from "./Pager";
import { Problem } from "./Problem";
import { TextInput } from "./TextInput";

type Site = { id: string; processors: number; availability: number; zone?: string };

const ROWS = 12;

const currentSites = (): Site[] => (settingAt("sites") ?? []) as Site[];

function addSite(): Promise<boolean> {
  const command = (): Promise<unknown> => {
    const sites = currentSites();
    let number = sites.length + 1;
    while (sites.some(({ id }) => id === `site${number}`)) number++;
    return alter("change", { path: "sites", value: [...sites, { ...(sites.at(-1) as Site), id: `site${number}` }] });
  };
  return enqueue(command, { at: "sites" });
}

/** The site is looked up in the command's turn, as its row may have moved or gone by then. */
function changeSite(id: string, assignment: (index: number) => Assignment): Promise<boolean> {
  const command = (): unknown => {
    const index = currentSites().findIndex((site) => site.id === id);
    return index >= 0 && alter("change", assignment(index));
  };
  return enqueue(command, { at: `site ${id}` });
}

export function SitesTable(): JSX.Element {
  const sites = currentSites();
  const [shown, pager] = usePages(sites.length, ROWS, "sites");
  return (
    <details open>
      <summary>Sites</summary>
      <table class="sites">
        <thead>
          <tr>
            <th>Site</th>
            <th>Procs</th>
            <th>Avail.</th>
            <th>Zone</th>
            <th>
              <abbr title="Service">Svc</abbr>
            </th>
            <td />
          </tr>
        </thead>
        {shown.map((index) => (
          <SiteRow key={index} site={sites[index] as Site} index={index} isOnly={sites.length === 1} />
        ))}
      </table>
      {pager}
      <button type="button" onClick={addSite}>
        Add a site
      </button>
      <Problem at="sites" />
      <Optimum />
    </details>
  );
}

function SiteRow({ site, index, isOnly }: { site: Site; index: number; isOnly: boolean }): JSX.Element {
  const { services = [], changed = [] } = moment.value?.panes[0]?.charts ?? {};
  const service = services.findIndex(({ sites }) => sites.includes(site.id));
  const change = changed.find((other) => other.site === index);
  const input = (name: keyof Site, label: string, value = site[name]): JSX.Element => (
    <TextInput
      label={label}
      value={String(value ?? "")}
      onCommit={(text) => changeSite(site.id, (i) => ({ path: `sites.${i}.${name}`, text }))}
    />
  );
  const remove = (): unknown => changeSite(site.id, (i) => ({ path: "sites", value: currentSites().toSpliced(i, 1) }));
  return (
    <tbody>
      <tr>
        <td>{input("id", `Name of ${site.id}`)}</td>
        <td>{input("processors", `${site.id} processors`)}</td>
        <td>
          {settingAt("failures.distribution") === "trace" ? (
            <small>by trace</small>
          ) : (
            input("availability", `${site.id} availability`, change?.availability)
          )}
        </td>
        <td>{input("zone", `${site.id} zone`)}</td>
        <td>{service < 0 ? "–" : service + 1}</td>
        <td>
          <IconButton icon="close" label={`Remove ${site.id}`} disabled={isOnly} onClick={remove} once />
        </td>
      </tr>
      <tr class="remarks">
        <td colSpan={6}>
          {change && (
            <p class="help">
              Changed from {site.availability} at {formatNumber(change.since)} s.
            </p>
          )}
          <Problem at={`site ${site.id}`} />
        </td>
      </tr>
    </tbody>
  );
}

function Optimum(): JSX.Element {
  const sentence = useComputed(() => {
    const optimum = moment.value?.panes[0]?.charts.optimum;
    if (!optimum) return "";
    const { threshold, adh, most } = optimum;
    return `With one threshold of ${Number(threshold.toFixed(3))} for all, ADH forms ${adh} that reach it. The best possible is ${most}.`;
  });
  return <p class="help">{sentence}</p>;
}
