import { type PlotOptions, plot } from "@observablehq/plot";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  /** What a screen reader says in place of the picture. */
  label: string;
  options(width: number): PlotOptions;
}

/** Playback changes the data ten times a second, which is more than anyone can read. */
const REDRAW_MS = 300;

/** An Observable Plot chart that fills its box. */
export function Chart({ label, options }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const drawnAt = useRef(0);
  const [size, setSize] = useState({ width: 0, height: 0 });

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (size.width === 0) return;
    const draw = (): void => {
      drawnAt.current = performance.now();
      const picture = plot({
        ...size,
        style: { font: "inherit", background: "none", overflow: "visible" },
        ...options(size.width),
      });
      picture.setAttribute("aria-hidden", "true");
      box.current?.replaceChildren(picture);
    };
    const timer = setTimeout(draw, drawnAt.current + REDRAW_MS - performance.now());
    return () => clearTimeout(timer);
  }, [size, options]);

  return <div ref={box} class="chart" role="img" aria-label={label} />;
}
