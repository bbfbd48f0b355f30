import { computed, effect, type Signal, signal } from "@preact/signals";
import { webStorage } from "./storage";

export const THEMES = ["system", "light", "dark", "projector"];

function media(query: string): { readonly value: boolean } {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

/** A choice that outlasts the tab. */
function remembered<T>(name: string, read: (text?: string | null) => T): Signal<T> {
  const choice = signal(read(webStorage("localStorage", (storage) => storage.getItem(name))));
  choice.subscribe((value) => webStorage("localStorage", (storage) => storage.setItem(name, String(value))));
  return choice;
}

const prefersDark = media("(prefers-color-scheme: dark)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");
export const isShort = media("(max-height: 880px)");
/** A small laptop's window, or a frame in another page. */
export const isLow = media("(max-height: 700px) and (min-width: 640px)");
export const chosenTheme = remembered("gridhop theme", (name) => name ?? "system");
export const welcomed = remembered("gridhop welcomed", (text) => text === "true");
/** Projector mode: the projector theme, with the settings folded away. */
export const presenting = signal(false);

export const theme = computed((): string => {
  if (presenting.value) return "projector";
  if (chosenTheme.value !== "system") return chosenTheme.value;
  return prefersDark.value ? "dark" : "light";
});

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.dataset.presenting = String(presenting.value);
});

/** It changes with the browser's zoom, and with the screen that the window is on. */
export const pixelRatio = signal(devicePixelRatio);

function followPixelRatio(): void {
  pixelRatio.value = devicePixelRatio;
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, { once: true });
}
followPixelRatio();
