import { useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls/IconButton";
import { Pager } from "../controls/Pager";
import type { Card } from "../engine/protocol";
import { report } from "../state/notices";
import { focusOn } from "../state/scenario";
import { query } from "../state/session";
import { editing, embedded, listing, moment, strategyLabel } from "../state/store";
import { ActionForm } from "./ActionForm";
import { CardTable, Facts } from "./Card";
import { EditForm, EditHelp, LatencyForm } from "./EditForm";
import { reveal, takeFocus } from "./reveal";
import { useFocusReturn } from "./useFocusReturn";

export function Inspector(): JSX.Element | null {
  if (listing.value) return <List />;
  const { panes = [], view } = moment.value ?? {};
  const card = panes.find((pane) => pane.card)?.card;
  // The editor keeps the panel open, so that selecting a router does not move the canvas under the pointer.
  if (!card || !view) {
    return editing.value ? (
      <Panel title="Editing the network">
        <EditHelp />
      </Panel>
    ) : null;
  }
  return (
    <Panel title={card.title} close={() => focusOn({ selection: {} })}>
      <div key={JSON.stringify(view.selection)} class="actions">
        {editing.value ? (
          <EditForm selection={view.selection} card={card} />
        ) : (
          card.actions?.map((action, i) => <ActionForm key={i} at={`action ${i}`} action={action} />)
        )}
        <LatencyForm selection={view.selection} card={card} />
      </div>
      <ByPane cards={panes.map((pane) => pane.card)} />
    </Panel>
  );
}

function ByPane({ cards }: { cards: (Card | null)[] }): JSX.Element {
  const panes = moment.value?.panes ?? [];
  return (
    <>
      {cards.map((card, i) => (
        <div key={i}>
          {cards.length > 1 && card && <h3 class={`series-${i}`}>{strategyLabel(panes[i]?.strategy ?? "")}</h3>}
          <Facts kind="facts" facts={card?.facts} />
          <Facts kind="formulas" facts={card?.formulas} />
          {card?.tables?.map((table, j) => (
            <CardTable key={j} table={table} />
          ))}
        </div>
      ))}
    </>
  );
}

function Panel(props: { title: string; close?(): unknown; children: ComponentChildren }): JSX.Element {
  const panel = useRef<HTMLElement>(null);
  // On a phone it opens below the fold, and what it describes is on the canvas.
  useEffect(() => {
    if (embedded.peek() || editing.peek()) return;
    reveal(panel.current?.querySelector(".actions"), document.querySelector(".panes"));
  }, []);
  useFocusReturn("#list");
  return (
    <aside ref={panel} class="inspector" aria-label="Inspector">
      <header>
        <h2 tabIndex={-1}>{props.title}</h2>
        {props.close && <IconButton icon="close" label="Close the inspector" onClick={props.close} />}
      </header>
      {props.children}
    </aside>
  );
}

/** The whole scene as text, for the keyboard and screen readers. */
function List(): JSX.Element {
  const [search, page, cards] = [useSignal(""), useSignal(0), useSignal<Card[]>([])];
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => takeFocus(input.current), []);
  useSignalEffect(() => {
    if (!moment.value) return;
    query("overview", { search: search.value, page: page.value }).then(({ body }) => {
      cards.value = body;
      page.value = Math.min(page.peek(), (body[0]?.pages ?? 1) - 1);
    }, report);
  });
  const close = (): void => {
    listing.value = false;
  };
  return (
    <Panel title={cards.value[0]?.title ?? "List"} close={close}>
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
      <Pager page={page} pages={cards.value[0]?.pages ?? 0} of="rows" />
      <ByPane cards={cards.value} />
    </Panel>
  );
}
