import { effect } from "@preact/signals";
import { loading } from "./store";

/** Has the site kept for use offline. That waits for the downloads, so that the browser's cache can supply them. */
export function keepOffline(): void {
  const stop = effect(() => {
    if (Math.min(loading.value.worker, loading.value.viewer) < 1) return;
    queueMicrotask(() => stop());
    // Plain HTTP has no service workers.
    navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  });
}
