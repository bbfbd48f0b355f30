import { useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls/IconButton";
import { Pager } from "../controls/Pager";
import type { Card } from "../engine/protocol";
import { report } from "../state/notices";
import { command, query } from "../state/session";
import { editing, listing, moment, strategyLabel } from "../state/store";
import { ActionForm, CardTable, Facts } from "./Card";
import { EditForm } from "./EditForm";
import { useFocusReturn } from "./useFocusReturn";

export function Inspector(): JSX.Element | null {
  if (listing.value) return <List />;
  const { panes = [], view } = moment.value ?? {};
  const card = panes[0]?.card;
  if (!card || !view) return null;
  return (
    <Panel title={card.title} close={() => command("focus", { selection: {} })}>
      <div key={JSON.stringify(view.selection)} class="actions">
        {editing.value ? (
          <EditForm selection={view.selection} card={card} />
        ) : (
          card.actions?.map((action, i) => <ActionForm key={i} action={action} />)
        )}
      </div>
      {panes.map(({ card, strategy }, i) => (
        <div key={i}>
          {panes.length > 1 && card && <h3 class={`series-${i}`}>{strategyLabel(strategy)}</h3>}
          <Facts kind="facts" facts={card?.facts} />
          <Facts kind="formulas" facts={card?.formulas} />
          {card?.tables?.map((table, j) => (
            <CardTable key={j} table={table} />
          ))}
        </div>
      ))}
    </Panel>
  );
}

function Panel(props: { title: string; close(): unknown; children: ComponentChildren }): JSX.Element {
  const panel = useRef<HTMLElement>(null);
  // On a phone it opens below the fold.
  useEffect(() => {
    panel.current?.querySelector(".actions")?.scrollIntoView({ block: "nearest" });
  }, []);
  useFocusReturn("#list");
  return (
    <aside ref={panel} class="inspector" aria-label="Inspector">
      <header>
        <h2 tabIndex={-1}>{props.title}</h2>
        <IconButton icon="close" label="Close the inspector" onClick={props.close} />
      </header>
      {props.children}
    </aside>
  );
}

/** The whole scene as text, for the keyboard and screen readers. */
function List(): JSX.Element {
  const [search, page, card] = [useSignal(""), useSignal(0), useSignal<Card | null>(null)];
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  useSignalEffect(() => {
    if (!moment.value) return;
    query("overview", { search: search.value, page: page.value }).then(({ body }) => {
      card.value = body;
    }, report);
  });
  const close = (): void => {
    listing.value = false;
  };
  return (
    <Panel title={card.value?.title ?? "List"} close={close}>
      <label class="inline">
        Find
        <input
          ref={input}
          type="search"
          onKeyDown={(event) => event.key === "Escape" && close()}
          onInput={(event) => {
            search.value = event.currentTarget.value;
            page.value = 0;
          }}
        />
      </label>
      <Pager page={page} pages={card.value?.pages ?? 0} of="rows" />
      {card.value?.tables?.map((table) => (
        <CardTable key={table.caption} table={table} />
      ))}
    </Panel>
  );
}
