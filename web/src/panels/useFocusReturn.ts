import { useEffect } from "preact/hooks";

/** When a panel closes with the focus inside it, the focus goes to the button that opens it. */
export function useFocusReturn(opener: string): void {
  useEffect(
    () => () => {
      requestAnimationFrame(() => {
        if (document.activeElement === document.body)
          document.querySelector<HTMLElement>(opener)?.focus({ preventScroll: true });
      });
    },
    [opener],
  );
}
