// Keeps a tab's work across a reload. A browser may refuse storage; the address bar then still holds the scenario.
import { effect } from "@preact/signals";
import { del, get, keys, set } from "idb-keyval";
import type { Camera } from "../canvas/viewer";
import type { View } from "../engine/protocol";
import { type History, history, present } from "./history";
import { type Progress, progress } from "./lessons";
import { play } from "./playback";
import { restore } from "./scenario";
import { camera, currentView, playing } from "./store";

/** What changes by the second goes to sessionStorage, which can be written as the page closes. */
interface Place {
  draft: string;
  hash: string;
  view: Partial<View>;
  camera: Camera;
  playing: boolean;
  lesson: Progress | null;
}

const DRAFTS_KEPT = 12;
const PLACE = `gridhop ${location.pathname}`;
const draft = `gridhop ${Date.now()} ${Math.random()}`;

export async function resumeDraft(): Promise<boolean> {
  const place: Place | null = JSON.parse(sessionStorage.getItem(PLACE) ?? "null");
  const saved = place?.hash === location.hash && (await get<History>(place.draft));
  if (!place || !saved) return false;
  history.value = saved;
  const entry = present();
  if (!entry || !(await restore({ ...entry, view: place.view }))) return false;
  camera.value = place.camera;
  progress.value = place.lesson;
  if (place.playing) play();
  await del(place.draft);
  return true;
}

export async function keepDraft(): Promise<void> {
  effect(() => {
    if (history.value.index >= 0) set(draft, history.value).catch(console.warn);
  });
  addEventListener("pagehide", () => {
    const [hash, view] = [location.hash, currentView()];
    const place: Place = { draft, hash, view, camera: camera.peek(), playing: playing.peek(), lesson: progress.peek() };
    sessionStorage.setItem(PLACE, JSON.stringify(place));
  });
  const drafts = (await keys<string>()).filter((key) => String(key).startsWith("gridhop ")).sort();
  await Promise.all(drafts.slice(0, -DRAFTS_KEPT).map((key) => del(key)));
}
