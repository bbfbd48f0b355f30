// Opens what the address bar names, and keeps the address bar and the Back button true to what is open.
import { computed, effect } from "@preact/signals";
import { openSheet, openSweepLink, sheetId, showExperiments, sweepFragment } from "../experiments/study";
import { openChallenge, readChallenge, takeUp } from "../programs/challenges";
import { editRunning, running, startWriting } from "../programs/writing";
import { history, onScreen, presetName, watched } from "../state/history";
import { lessonStep, openLesson, progressIn } from "../state/lessons";
import { addressWith, cameraOf, embedOf, exerciseField, fieldsOf, viewOf } from "../state/links";
import { notices } from "../state/notices";
import { enqueue, turn } from "../state/queue";
import { open, revisit, runPrograms, watch } from "../state/scenario";
import { uniqueName, webStorage } from "../state/storage";
import {
  camera,
  catalog,
  challenge,
  compared,
  embedded,
  lessonName,
  moment,
  opened,
  page,
  playing,
  shows,
  stopWriting,
} from "../state/store";
import { allow, mayOpen, offer } from "./offer";
import { resumeWork, savedWork, saveWork } from "./work";

/** What is open. Going to another view, sweep, lesson or challenge is a step that Back undoes; another `entry` is not. */
type Spot = { sheet: string } | { lesson: string; step: number; challenge: string; watching: boolean; entry?: string };

/** What each entry of the browser's history holds. A frame has its own, so embeds in one page do not share an owner. */
interface Stop {
  owner: string;
  id: string;
  spot?: Spot;
}

/** Some browsers refuse more than about 100 changes of address in 30 seconds. */
const WRITE_MS = 350;
/** Writing the address and saving take as long as a frame, so they let the picture of a change come first. */
const PICTURE_FIRST_MS = 60;
const LAST_OWNER = `gridhop at ${location.pathname}`;
const firstPreset = catalog.presets[0]?.name;

const spot = computed(
  (): Spot =>
    page.value === "experiments"
      ? { sheet: sheetId.value }
      : {
          lesson: lessonName.value,
          step: lessonName.value ? lessonStep.value : 0,
          challenge: challenge.value?.link ?? "",
          watching: watched.value !== null,
          entry: onScreen.value?.id,
        },
);

/** It is "" for the first preset, and for a scenario too large for a link. */
const fragment = computed((): string => {
  if (offer.value) return offer.value.hash.slice(1);
  if (page.value === "experiments") return sweepFragment.value;
  const embed = embedded.value && `embed=${embedded.value}`;
  const scenario = presetName.value ? `preset=${presetName.value}` : opened.value.fragment;
  // A lecturer may give out the address of a challenge, so it never holds her code.
  const fields = exerciseField.value
    ? [exerciseField.value, embed]
    : [scenario, compared.value && `compare=${encodeURIComponent(compared.value)}`, embed];
  const whole = fields.filter(Boolean).join("&");
  return fields[0] && whole !== `preset=${firstPreset}` ? whole : "";
});

function isStep(from: Spot, to: Spot): boolean {
  if ("sheet" in from) return !("sheet" in to) || (from.sheet !== "" && from.sheet !== to.sheet);
  return "sheet" in to || from.lesson !== to.lesson || from.challenge !== to.challenge || from.watching !== to.watching;
}

/** Names an embed by its place in the page around it and by what it was given to show, which outlast a reload of that page. */
function nameOfEmbed(): string {
  const places: number[] = [];
  for (let frame: Window = window; frame !== top; frame = frame.parent) {
    places.push(Array.from({ length: frame.parent.length }, (_, i) => frame.parent[i]).indexOf(frame));
  }
  return `embed ${places} of ${document.referrer} at ${location.href}`;
}

/**
 * An entry has no owner if it is new, or if the browser dropped its state in a reload. A tab then
 * finds its latest work again if it was reloaded, or has come to the very address at which it left that work.
 */
function findOwner(): string {
  if (window !== top) return nameOfEmbed();
  const last = webStorage("sessionStorage", (storage) => storage.getItem(LAST_OWNER));
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReturn = last && (load?.type === "reload" || savedWork(last)?.fragment === location.hash.slice(1));
  return isReturn ? last : uniqueName();
}

const owner: string = (window.history.state as Stop | null)?.owner ?? findOwner();
let here: Stop & { fragment: string } = { owner, id: "", fragment: "" };
/** How many of the browser's own moves are waiting in the queue. The address is theirs until then. */
let arrivals = 0;
let writtenAt = Number.NEGATIVE_INFINITY;
/** The timer of a write that is waiting, or 0. */
let nextWrite = 0;

function cancelWrite(): void {
  clearTimeout(nextWrite);
  nextWrite = 0;
}

function write(method: "pushState" | "replaceState"): void {
  cancelWrite();
  writtenAt = performance.now();
  const { fragment, ...stop } = here;
  try {
    window.history[method](stop, "", addressWith(fragment));
  } catch (error) {
    console.warn(error); // the next write makes up for it
  }
}

function save(): void {
  if (!moment.peek() || arrivals > 0) return;
  saveWork(owner, here.id, here.fragment);
  if (window === top) webStorage("sessionStorage", (storage) => storage.setItem(LAST_OWNER, owner));
}

function follow(now: { spot: Spot; fragment: string }): void {
  if (now.spot === here.spot && now.fragment === here.fragment) return;
  // Back belongs to the page around an embed.
  if (here.spot && isStep(here.spot, now.spot) && !embedded.peek()) {
    if (nextWrite) write("replaceState");
    here = { owner, id: uniqueName(), ...now };
    write("pushState");
  } else {
    here = { ...here, ...now };
  }
  nextWrite ||= setTimeout(writeAndSave, Math.max(PICTURE_FIRST_MS, writtenAt + WRITE_MS - performance.now()));
}

function writeAndSave(): void {
  write("replaceState");
  save();
}

/** The fields that say what a link opens, by precedence. */
const OPENERS = ["lesson", "sweep", "preset", "s"];

async function openLink(hash: string): Promise<void> {
  const fields = fieldsOf(hash);
  const exercise = fields.get("challenge");
  const opener = OPENERS.find((name) => fields.has(name));
  const value = fields.get(opener ?? "") ?? "";
  if (exercise && !opener) return openChallenge(exercise);
  // The engine is asked about exactly what it will then be given. A plain name is of something built in.
  const link = opener && opener !== "sweep" ? String(new URLSearchParams({ [opener]: value })) : hash;
  if (hash && !/^[a-z][\w-]*$/.test(value) && !(await mayOpen(hash, link))) return;
  if (opener === "lesson") return openLesson(value);
  if (opener === "sweep") return openSweepLink(hash);
  if (exercise) await openChallenge(exercise);
  else challenge.value = null;
  // Its programs start in a command of their own, so that a Cancel or a reload finds the link open and them stopped.
  const [preset, view] = [hash ? (fields.get("preset") ?? undefined) : firstPreset, viewOf(fields)];
  await open({ preset, link, view: { ...view, stopped: true } });
  camera.value = cameraOf(fields);
  lessonName.value = "";
  editRunning();
  if (running.peek() !== undefined && shows("settings")) startWriting();
  if (moment.peek()?.view.stopped) runPrograms(view);
}

/** Opens the link whose programs have been shown. */
export function acceptOffer(): Promise<boolean> {
  return enqueue(async () => {
    const accepted = offer.peek();
    if (!accepted) return;
    allow(accepted);
    offer.value = null;
    await openLink(accepted.hash);
  });
}

/** Goes back or forward to a spot, and tells whether the tab still had what was open there. */
async function returnTo(spot: Spot, hash: string): Promise<boolean> {
  if ("sheet" in spot) {
    await showExperiments();
    return openSheet(spot.sheet);
  }
  // A lesson that has gone on since then opens where it now stands.
  if (spot.lesson && spot.step !== progressIn(spot.lesson).step) return false;
  const exercise = spot.challenge ? await readChallenge(spot.challenge) : null;
  const entry = history.peek().entries.findLast(({ id }) => id === spot.entry);
  if (entry) await revisit(entry, spot.lesson !== "" || exercise !== null);
  else if (spot.watching && hash && (await mayOpen(hash, hash))) await watch({ link: hash });
  else return false;
  lessonName.value = spot.lesson;
  lessonStep.value = spot.step;
  if (exercise) takeUp(exercise);
  else if (challenge.peek()) stopWriting();
  playing.value = false;
  page.value = "playground";
  return true;
}

async function arrive(hash: string, spot?: Spot): Promise<void> {
  offer.value = null;
  if (spot ? await returnTo(spot, hash) : moment.peek() && hash.slice(1) === fragment.peek()) return;
  await openLink(hash);
}

/** Takes over the entry that the browser has moved to, and queues what opens it. */
function onArrival(command: (hash: string, stop: Stop | null) => Promise<void>): Promise<boolean> {
  const [hash, stop] = [location.hash, window.history.state as Stop | null];
  if (nextWrite) save();
  cancelWrite();
  here = { owner, id: stop?.id ?? uniqueName(), fragment: hash.slice(1) };
  if (!stop) write("replaceState");
  arrivals++;
  return enqueue(async () => {
    embedded.value = embedOf(hash);
    await command(hash, stop).finally(() => arrivals--);
  });
}

async function start(hash: string, stop: Stop | null): Promise<void> {
  const saved = savedWork(owner);
  if (saved) await resumeWork(saved).catch(console.warn);
  if (!moment.peek()) await openLink(hash);
  else if (stop && stop.id !== saved?.stop) await arrive(hash, stop.spot);
  else if (page.peek() === "experiments" && !(await openSheet(sheetId.peek()))) await openLink(hash);
}

/** Gives the playground a scenario if the address did not: it named a sweep, or was refused or cancelled. */
async function fillPlayground(): Promise<void> {
  if (moment.peek()) return;
  const [shown, said] = [page.peek(), notices.peek()];
  await open({ preset: firstPreset });
  page.value = shown;
  notices.value = said;
}

export function startFromAddress(): Promise<boolean> {
  embedded.value = embedOf(location.hash); // before the first drawing
  onArrival(start);
  const started = enqueue(fillPlayground, { background: true });
  addEventListener("popstate", () => onArrival((hash, stop) => arrive(hash, stop?.spot)));
  effect(() => {
    if (!turn.value && arrivals === 0) follow({ spot: spot.value, fragment: fragment.value });
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  return started;
}
