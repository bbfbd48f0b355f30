/** Scrolls this window to an element. Unlike scrollIntoView, it leaves alone any page that this one is embedded in. */
export function reveal(element: Element | null | undefined): void {
  if (!element) return;
  const { top, bottom } = element.getBoundingClientRect();
  const floor = innerHeight - (document.querySelector<HTMLElement>(".transport")?.offsetHeight ?? 0);
  scrollBy(0, Math.min(top, Math.max(0, bottom - floor)));
}

/** Moves the focus, unless this page is embedded in one that is being read. */
export function takeFocus(element: HTMLElement | null): void {
  if (window === top || document.hasFocus()) element?.focus();
}
