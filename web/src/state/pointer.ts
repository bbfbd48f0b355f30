// Keeps what a pointer did from causing a second action that nobody meant.

const BUTTONS = "button, summary, a";

/** The buttons that have been clicked since the keyboard last moved the focus. */
let clicked = new WeakSet<Element>();

/** A click leaves the focus on a button, but Space is then meant for playback. */
export const wasClicked = (element: Element): boolean => clicked.has(element);

const buttonOf = ({ target }: Event): Element | null => (target as Element).closest?.(BUTTONS);

/** A list or slider that was used by pointer gives the keys back, so that Home does not choose its first item. */
function releaseAfterPointer(): void {
  let byPointer = false;
  addEventListener("pointerdown", (event) => {
    byPointer = true;
    const button = buttonOf(event);
    if (button) clicked.add(button);
  });
  addEventListener("keydown", ({ key }) => {
    byPointer = false;
    if (key === "Tab") clicked = new WeakSet();
  });
  addEventListener("change", ({ target }) => {
    if (byPointer && target instanceof HTMLElement && target.matches("select, [type=range]")) target.blur();
  });
}

/** The first click of a double click may put another button under the pointer, such as the next row's ×. */
function guardDoubleClicks(): void {
  let first = { button: null as Element | null, says: "" };
  const guard = (event: MouseEvent): void => {
    const button = buttonOf(event);
    const says = button?.textContent ?? "";
    if (event.detail <= 1) first = { button, says };
    else if (button && (button !== first.button || says !== first.says || button.matches("[data-once]"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, true);
}

export function listenToPointer(): void {
  releaseAfterPointer();
  guardDoubleClicks();
}
