// Starts wasm/viewer in its iframe. It talks to the page by events on that element and listens for no
// messages, and `frameElement` is null under a page of another origin, so no stranger can drive it.
import type { Viewer, ViewerNews } from "./canvas/viewer";
import { startWasm } from "./engine/wasm";

function tell(detail: ViewerNews): void {
  frameElement?.dispatchEvent(new CustomEvent("viewernews", { detail }));
}

const fail = (cause: unknown): void => tell({ failed: String(cause ?? "it exited") });

function ready(viewer: Viewer): void {
  Object.assign(window, { gridhopViewer: viewer }); // for the browser tests and benchmarks
  tell({ ready: viewer });
}

Object.assign(window, { gridhopReady: ready, gridhopFailed: fail });
// Ebiten reloads this frame when that happens.
addEventListener("webglcontextlost", () => tell({ lost: true }), true);
addEventListener("error", (event) => fail(event.message));

startWasm("viewer", (loaded) => tell({ loaded }))
  .then(({ stopped }) => stopped)
  .then(fail, fail)
  // Ebiten's listeners outlive it, and each would now throw.
  .then(() => addEventListener("error", (event) => event.preventDefault()));
