import { effect } from "@preact/signals";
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
import { followPrograms } from "./programs/writing";
import { startFromAddress } from "./state/address";
import { listenToDrops } from "./state/files";
import { listenToKeys } from "./state/keyboard";
import { watchTasks } from "./state/lessons";
import { keepOffline } from "./state/offline";
import { drivePlayback } from "./state/playback";
import { listenToPointer } from "./state/pointer";
import { waiting } from "./state/queue";
import { discardExpired } from "./state/storage";

const started = startFromAddress();
const root = document.getElementById("app") as HTMLElement;
render(<App />, root);
effect(() => {
  root.dataset.waiting = String(waiting.value); // for the browser tests
});
listenToKeys();
listenToPointer();
listenToDrops();
drivePlayback();
watchTasks();
followPrograms();

await started;
keepOffline();
discardExpired();
