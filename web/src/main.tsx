import { render } from "preact";
import "./styles/theme.css";
import "./styles/elements.css";
import "./styles/layout.css";
import "./styles/stage.css";
import "./styles/settings.css";
import "./styles/playback.css";
import "./styles/panels.css";
import "./styles/overlays.css";
import { App } from "./App";
import { startFromAddress } from "./state/address";
import { listenToKeys } from "./state/keyboard";
import { report } from "./state/notices";
import { openFile } from "./state/scenario";

render(<App />, document.getElementById("app") as HTMLElement);
listenToKeys();

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  for (const file of files) await openFile(file).catch(report);
});

await startFromAddress();
// Last, so that keeping the site does not compete with showing it. Plain HTTP has no service workers.
navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
