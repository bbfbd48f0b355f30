import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { reducedMotion, theme } from "../state/appearance";
import { notify } from "../state/notices";
import { enqueue } from "../state/queue";
import { send } from "../state/session";
import { camera, editing, loading, moment } from "../state/store";
import { listenToPointers } from "./gestures";
import { canvasTheme, type Viewer, type ViewerNews, viewers } from "./viewer";

export function Pane({ index, label }: { index: number; label: string }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const failure = useSignal("");

  useLayoutEffect(() => {
    const setViewer = (viewer?: Viewer): void => {
      viewers.value = viewers.peek().with(index, viewer);
    };
    frame.current?.addEventListener("viewernews", (event) => {
      const news = (event as CustomEvent<ViewerNews>).detail;
      if ("loaded" in news) {
        loading.value = { ...loading.peek(), viewer: Math.max(news.loaded, loading.peek().viewer) };
        return;
      }
      setViewer("ready" in news ? news.ready : undefined);
      if ("lost" in news) notify("The browser took the canvas's graphics context away, so the canvas is restarting.");
      else failure.value = "failed" in news ? failure.peek() || news.failed : "";
      if ("ready" in news) enqueue(() => moment.peek() && send("focus", { resend: true }), { background: true });
    });
    if (surface.current) listenToPointers(surface.current, index);
    return () => setViewer();
  }, [index]);

  // Other effects wait for the next picture, and a click may come before that.
  const viewer = viewers.value[index];
  useLayoutEffect(() => viewer?.setTheme(canvasTheme(reducedMotion.value)), [viewer, theme.value, reducedMotion.value]);
  useLayoutEffect(() => camera.subscribe((value) => viewer?.setCamera(value)), [viewer]);

  return (
    <div class="pane" data-ready={viewer !== undefined}>
      <iframe ref={frame} src={new URL("viewer.html", import.meta.url).href} title={`Canvas ${index + 1}`} inert />
      <div ref={surface} class="surface" data-editing={editing.value} role="img" aria-label={label} />
      {failure.value ? (
        <p class="cover" role="alert">
          The canvas cannot be drawn, most likely because this browser has no WebGL2 ({failure.value.slice(0, 120)}).
          Everything else works: the list, the narration, the figures and export.
        </p>
      ) : (
        <Loading ready={viewer !== undefined} />
      )}
    </div>
  );
}

function Loading({ ready }: { ready: boolean }): JSX.Element | null {
  const { worker, viewer } = loading.value;
  if (ready && moment.value) return null;
  return (
    <label class="cover">
      Loading the simulator
      <progress value={(worker + viewer) / 2} />
    </label>
  );
}
