// What the sweep builder holds.
import { computed, signal } from "@preact/signals";
import type { Bytes } from "../engine/messages";
import type { Recipe } from "../engine/protocol";
import { present } from "../state/history";
import { enqueue } from "../state/queue";
import { bytesOf, type Stored, store } from "../state/storage";
import type { Runner } from "./runner";
import { openSweep } from "./study";

export interface Draft {
  model: string;
  recipe: Recipe;
  /** The scenario of a sweep that was loaded. Without one, the builder starts from the playground's. */
  base?: Stored;
}

export const draft = signal<Draft | null>(null);

export const baseDocument = computed((): Stored | undefined => draft.value?.base ?? present.value?.document);

export function loadIntoBuilder({ keeper }: Runner): Promise<boolean> {
  return enqueue(async () => {
    const { body: recipe, buffers } = await keeper.call("sweepRecipe", {});
    const base = buffers[0] as Bytes;
    draft.value = { model: JSON.parse(new TextDecoder().decode(base)).model, recipe, base: store(base) };
  });
}

export function runRecipe(recipe: Recipe, base: Stored): Promise<boolean> {
  return enqueue(async () => openSweep({ recipe }, await bytesOf(base)), { at: "builder" });
}
