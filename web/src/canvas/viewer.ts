// The page's end of wasm/viewer/api.go. Points are in CSS pixels from the pane's corner, unless they are in the world.
import { signal } from "@preact/signals";
import type { Bytes } from "../engine/messages";
import type { Pick } from "../engine/protocol";
import type { Camera } from "../state/store";

export interface Point {
  x: number;
  y: number;
}

export interface Viewer {
  show(frame: Bytes): void;
  setTheme(theme: Record<string, number | boolean>): void;
  setCamera(camera: Camera): void;
  moveCamera(at: Point, factor: number, offset: Point): Camera;
  /** Also gives the point in the world. */
  pick(at: Point): Pick & Point & { isRouter: boolean; isEmpty: boolean };
  locate(world: Point): Point;
  sketch(...fromTo: Point[]): void;
  /** How many times it has drawn. */
  pictures(): number;
  snapshot(done: (pixels: Uint8ClampedArray, width: number) => void): void;
}

export type ViewerNews = { loaded: number } | { ready: Viewer } | { lost: true } | { failed: string };

/** By pane; undefined while one is loading or has failed. */
export const viewers = signal<(Viewer | undefined)[]>([undefined, undefined]);

const COLOURS = ["canvas", "surface", "ink", "muted", "link", "near", "far", "good", "stale", "bad", "detour"];

/** Reads the theme from the style sheet, whose colours must be hexadecimal. */
export function canvasTheme(still: boolean): Record<string, number | boolean> {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): number => {
    const hex = style.getPropertyValue(`--${name}`).trim().slice(1);
    return Number.parseInt(hex.length === 3 ? hex.replace(/./g, "$&$&") : hex, 16);
  };
  return {
    ...Object.fromEntries(COLOURS.map((name) => [name, colour(name)])),
    textScale: Number(style.getPropertyValue("--text-scale")),
    still,
  };
}
