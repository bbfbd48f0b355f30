import { useLayoutEffect } from "preact/hooks";

/** When a panel closes under a keyboard user's focus, the focus goes to the button that opens it. */
export function useFocusReturn(opener: string): void {
  useLayoutEffect(
    () => () => {
      if (!document.activeElement?.matches(":focus-visible")) return;
      requestAnimationFrame(() => {
        if (document.activeElement === document.body) document.querySelector<HTMLElement>(opener)?.focus();
      });
    },
    [opener],
  );
}
