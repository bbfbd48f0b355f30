import { computed, effect, signal } from "@preact/signals";

export const THEMES = ["system", "light", "dark", "projector"];
const STORED = "gridhop theme";

function media(query: string): { readonly value: boolean } {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

/** A page embedded in another site may be denied its storage. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

const prefersDark = media("(prefers-color-scheme: dark)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");
export const chosenTheme = signal(storage()?.getItem(STORED) ?? "system");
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
  storage()?.setItem(STORED, chosenTheme.value);
});
