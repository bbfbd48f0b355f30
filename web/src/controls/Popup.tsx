// Panels that open under a button. The popover attribute would do, but Safari lacks it before 17.
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";

/** The id of the one that is open, or "". */
export const popup = signal("");

const opener = (id: string): HTMLElement | null => document.getElementById(`open-${id}`);

export function closePopup(): void {
  if (document.activeElement?.closest(".popup")) opener(popup.peek())?.focus({ preventScroll: true });
  popup.value = "";
}

interface Props {
  id: string;
  /** The button's text. */
  name: string;
  label?: string;
  kind: "menu" | "share";
  /** Without it, the button opens and closes the panel by turns. */
  onOpen?(): unknown;
  children: ComponentChildren;
}

export function Popup({ id, name, label = name, kind, onOpen, children }: Props): JSX.Element {
  const isOpen = popup.value === id;
  useEffect(() => {
    if (!isOpen) return;
    const closeIfOutside = ({ target }: Event): void => {
      if (!(target as Element).closest(`#${id}, #open-${id}`)) closePopup();
    };
    addEventListener("pointerdown", closeIfOutside);
    return () => {
      removeEventListener("pointerdown", closeIfOutside);
      if (popup.peek() === id) popup.value = "";
    };
  }, [isOpen, id]);
  const press = (): void => {
    popup.value = isOpen && !onOpen ? "" : id;
    onOpen?.();
  };
  return (
    <>
      <button type="button" id={`open-${id}`} aria-expanded={isOpen} onClick={press}>
        {name}
      </button>
      {isOpen && (
        <section id={id} class={`sheet popup ${kind}`} aria-label={label}>
          {children}
        </section>
      )}
    </>
  );
}
