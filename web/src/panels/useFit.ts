import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const SMALLEST = 0.65;

/** Shrinks the text of a box until all of it fits. The box's height is fixed, so that the canvas keeps its size. */
export function useFit<T extends HTMLElement>(text: string): RefObject<T | null> {
  const box = useRef<T>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const fit = (): void => {
      let scale = 1;
      do {
        element.style.setProperty("--fit", String(scale));
        scale -= 0.07;
      } while (element.scrollHeight > element.clientHeight && scale > SMALLEST - 0.01);
    };
    const observer = new ResizeObserver(fit); // it also calls at once, before the next paint
    observer.observe(element);
    return () => observer.disconnect();
  }, [text]);
  return box;
}
