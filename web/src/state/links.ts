// The fields of a link that say how to look at its scenario. docs/scenario.md lists them.
import { computed } from "@preact/signals";
import type { View } from "../engine/protocol";
import { type Camera, camera, challenge, FIT, lessonName, moment, opened } from "./store";

export const HIDEABLE = ["settings", "transport", "figures", "narration", "inspector"];

export interface LinkOptions {
  /** In a lesson or a challenge, the link is to the scenario on screen instead. */
  scenarioAlone: boolean;
  keepMoment: boolean;
  /** The parts to hide in embed mode; null for the whole page. */
  embed: string[] | null;
}

export const fieldsOf = (hash: string): URLSearchParams => new URLSearchParams(hash.replace(/^#/, ""));

/** Returns the address of this page with another fragment. */
export const addressWith = (fragment: string): string => location.href.split("#")[0] + (fragment && `#${fragment}`);

/** The field that names the open lesson or challenge, or "". */
export const exerciseField = computed((): string => {
  if (lessonName.value) return `lesson=${lessonName.value}`;
  return challenge.value ? `challenge=${challenge.value.link}` : "";
});

/** Returns the link to the challenge with the program on the canvas, or "" if no link can hold it. */
export const solutionLink = (): string =>
  opened.peek().fragment && addressWith(`${exerciseField.peek()}&${opened.peek().fragment}`);

/** Returns the link to what is on screen, or "" if no link can hold it. */
export function currentLink({ scenarioAlone, keepMoment, embed }: LinkOptions): string {
  const hidden = embed && (embed.join() || "none");
  if (exerciseField.value && !scenarioAlone)
    return addressWith(exerciseField.value + (hidden ? `&embed=${hidden}` : ""));
  const view = moment.value?.view;
  if (!view || !opened.value.fragment) return "";
  const { x, y, zoom } = camera.value;
  const { kind, id, other, pane } = view.selection;
  const place = zoom && [x, y, zoom].map((value) => Number(value.toFixed(3))).join();
  const fields = {
    compare: view.compare,
    own: view.own,
    ...(keepMoment && { at: view.at, select: kind, id, other, pane, type: view.type, camera: place }),
    embed: hidden,
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return addressWith(
    [opened.value.fragment, query.replaceAll("%3A", ":").replaceAll("%2C", ",")].filter(Boolean).join("&"),
  );
}

export function viewOf(fields: URLSearchParams): Partial<View> {
  const text = (name: string): string | undefined => fields.get(name) ?? undefined;
  const whole = (name: string): number => Math.max(0, Number(text(name)) | 0);
  return {
    at: text("at"),
    compare: text("compare"),
    selection: { kind: text("select"), id: text("id"), other: text("other"), pane: whole("pane") },
    type: whole("type"),
    own: whole("own"),
  };
}

export function cameraOf(fields: URLSearchParams): Camera {
  const [x = 0, y = 0, zoom = 0] = fields.get("camera")?.split(",").map(Number) ?? [];
  return [x, y, zoom].every(Number.isFinite) ? { x, y, zoom } : FIT;
}

export const embedOf = (hash: string): string[] | null => fieldsOf(hash).get("embed")?.split(",") ?? null;
