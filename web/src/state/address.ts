// Opens what the address bar names, and keeps the address bar naming what is open.
import { computed, effect } from "@preact/signals";
import { openSweepLink } from "../experiments/Experiments";
import { keepDraft, resumeDraft } from "./drafts";
import { startLesson } from "./lessons";
import { cameraOf, fieldsOf, showInAddressBar, viewOf } from "./links";
import { notices, notify } from "./notices";
import { open } from "./scenario";
import { camera, catalog, compared, embedded, moment, opened, page, presetName } from "./store";

const firstPreset = catalog.presets[0]?.name;

/** Some browsers refuse more than about 100 changes of address in 10 seconds. */
const SETTLE_MS = 150;

async function openAddress(hash: string): Promise<boolean> {
  const fields = fieldsOf(hash);
  if (fields.has("lesson")) return startLesson(fields.get("lesson") ?? "");
  if (fields.has("sweep")) {
    if (!moment.peek()) await open({ preset: firstPreset });
    return openSweepLink(hash);
  }
  const preset = fields.get("preset") ?? (hash ? undefined : firstPreset);
  if (!(await open({ preset, link: hash, view: viewOf(fields) }))) return false;
  camera.value = cameraOf(fields);
  return true;
}

/** The playground's fragment; "" for the first preset, and for a scenario too large for a link. */
const fragment = computed((): string => {
  const scenario = presetName.value ? `preset=${presetName.value}` : opened.value.fragment;
  const fields = [scenario, compared.value && `compare=${compared.value}`, embedded.value && `embed=${embedded.value}`];
  const whole = fields.filter(Boolean).join("&");
  return scenario && whole !== `preset=${firstPreset}` ? whole : "";
});

function followScenario(): void {
  effect(() => {
    if (page.value !== "playground") return;
    const timer = setTimeout(showInAddressBar, SETTLE_MS, fragment.value);
    return () => clearTimeout(timer);
  });
}

function readEmbed(hash: string): void {
  embedded.value = fieldsOf(hash).get("embed")?.split(",") ?? null;
}

async function openFirst(hash: string): Promise<void> {
  readEmbed(hash);
  const resumed = await resumeDraft().catch(() => false);
  if ((!resumed || fieldsOf(hash).has("sweep")) && !(await openAddress(hash)) && !moment.peek()) {
    const problem = notices.peek().find((notice) => notice.isError);
    await open({ preset: firstPreset });
    if (problem) notify(problem.text, true);
  }
}

export async function startFromAddress(): Promise<void> {
  const first = openFirst(location.hash);
  addEventListener("hashchange", async ({ newURL }) => {
    const { hash } = new URL(newURL); // not the address bar's, which we may have rewritten since
    await first;
    readEmbed(hash);
    if (page.peek() !== "playground" && hash.slice(1) === fragment.peek()) page.value = "playground";
    else openAddress(hash);
  });
  await first;
  followScenario();
  await keepDraft().catch(console.warn);
}
