/**
 * Scrolls this window to an element, but not past the top of one that is to stay in sight.
 * Unlike scrollIntoView, it leaves alone any page that this one is embedded in.
 */
export function reveal(element: Element | null | undefined, staying = element): void {
  if (!element || !staying) return;
  const floor = innerHeight - (document.querySelector<HTMLElement>(".transport")?.offsetHeight ?? 0);
  scrollBy(
    0,
    Math.min(staying.getBoundingClientRect().top, Math.max(0, element.getBoundingClientRect().bottom - floor)),
  );
}

/** Moves the focus, unless this page is embedded in one that is being read. */
export function takeFocus(element: HTMLElement | null): void {
  if (window === top || document.hasFocus()) element?.focus();
}
