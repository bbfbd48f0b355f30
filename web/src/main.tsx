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
import { followFrames } from "./canvas/camera";
import { startFromAddress } from "./navigation/address";
import { listenToKeys } from "./navigation/keyboard";
import { listenToDrops } from "./navigation/opening";
import { followPrograms } from "./programs/writing";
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
followFrames();
drivePlayback();
watchTasks();
followPrograms();

await started;
keepOffline();
discardExpired();
