// A link is a stranger's input, so its programs are shown before any of them runs.
import { signal } from "@preact/signals";
import type { Listing } from "../engine/protocol";
import { isOwn } from "../programs/versions";
import { query } from "../state/session";

export interface Offer {
  hash: string;
  programs: Listing[];
}

/** The link that waits for an answer, if any. */
export const offer = signal<Offer | null>(null);

const allowed = new Set<string>();

export function allow({ programs }: Offer): void {
  for (const { source } of programs) allowed.add(source);
}

/** Tells whether a link may open now, given the part of it that will be opened. If not, it becomes the offer. */
export async function mayOpen(hash: string, part: string): Promise<boolean> {
  const { body: programs } = await query("programsOfLink", { link: part });
  if (programs.every(({ source }) => allowed.has(source) || isOwn(source))) return true;
  offer.value = { hash, programs };
  return false;
}
