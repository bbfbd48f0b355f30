import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { acceptOffer } from "./address";
import { offer } from "./offer";

function decline(): void {
  offer.value = null;
}

export function OfferSheet(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useSignalEffect(() => (offer.value ? dialog.current?.showModal() : dialog.current?.close()));
  const programs = offer.value?.programs ?? [];
  return (
    <dialog ref={dialog} class="sheet offer" aria-labelledby="offer-title" onCancel={decline}>
      <header>
        <h2 id="offer-title">This link holds {programs.length > 1 ? `${programs.length} programs` : "a program"}</h2>
      </header>
      <p>Nothing has run yet. A program can reach only the simulation, and is stopped if it runs away.</p>
      {programs.map(({ name, source }) => (
        <figure key={source}>
          <figcaption>{name}</figcaption>
          <pre>{source}</pre>
        </figure>
      ))}
      <footer>
        <button type="button" onClick={decline}>
          Do not run
        </button>
        <button type="button" class="primary" onClick={acceptOffer}>
          Run
        </button>
      </footer>
    </dialog>
  );
}
