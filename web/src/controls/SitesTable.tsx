import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { change } from "../state/scenario";
import { moment, settingAt } from "../state/store";
import { IconButton } from "./IconButton";
import { Pager } from "./Pager";
import { TextInput } from "./TextInput";

type Site = { id: string; processors: number; availability: number };

const ROWS = 12;

function withAnother(sites: Site[]): Site[] {
  let number = sites.length + 1;
  while (sites.some(({ id }) => id === `site${number}`)) number++;
  return [...sites, { ...(sites.at(-1) as Site), id: `site${number}` }];
}

export function SitesTable(): JSX.Element {
  const sites = settingAt("sites") as Site[];
  const page = useSignal(0);
  const pages = Math.ceil(sites.length / ROWS);
  const first = Math.min(page.value, pages - 1) * ROWS;
  const setSites = (value: Site[]): Promise<boolean> => change({ path: "sites", value });
  return (
    <details open>
      <summary>Sites</summary>
      <table class="sites">
        <thead>
          <tr>
            <th>Site</th>
            <th>Procs</th>
            <th>Avail.</th>
            <th>Service</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {sites.slice(first, first + ROWS).map((site, row) => (
            <SiteRow
              key={first + row}
              site={site}
              path={`sites.${first + row}`}
              remove={() => setSites(sites.toSpliced(first + row, 1))}
            />
          ))}
        </tbody>
      </table>
      <Pager page={page} pages={pages} of="sites" />
      <button type="button" onClick={() => setSites(withAnother(sites))}>
        Add a site
      </button>
      <Optimum />
    </details>
  );
}

function SiteRow({ site, path, remove }: { site: Site; path: string; remove(): unknown }): JSX.Element {
  return (
    <tr>
      <td>
        <TextInput
          label={`Name of ${site.id}`}
          value={site.id}
          onCommit={(value) => change({ path: `${path}.id`, value })}
        />
      </td>
      {(["processors", "availability"] as const).map((name) => (
        <td key={name}>
          <TextInput
            label={`${site.id} ${name}`}
            value={String(site[name])}
            onCommit={(text) => change({ path: `${path}.${name}`, text })}
          />
        </td>
      ))}
      <ServiceOf site={site.id} />
      <td>
        <IconButton icon="close" label={`Remove ${site.id}`} onClick={remove} />
      </td>
    </tr>
  );
}

function ServiceOf({ site }: { site: string }): JSX.Element {
  const index = moment.value?.panes[0]?.charts.services?.findIndex(({ sites }) => sites.includes(site)) ?? -1;
  return <td>{index < 0 ? "–" : index + 1}</td>;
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
