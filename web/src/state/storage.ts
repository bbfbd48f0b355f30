// Keeps bytes across a reload. What is written is never changed, and a tab deletes only what it wrote
// or what has expired, so tabs cannot harm each other. A browser may refuse; the bytes then last as long as the page.
import { createStore, del, delMany, getMany, keys, set } from "idb-keyval";
import type { Bytes } from "../engine/messages";

/** Bytes in a form that JSON can hold: as text if they are few, and otherwise by the name they are kept under. */
export type Stored = { size: number } & ({ text: string } | { name: string });

type Key = [name: string, time: number, unique: string];

const MOST_BYTES_AS_TEXT = 4096;
const KEPT_MS = 30 * 24 * 3600 * 1000;

const database = createStore("gridhop", "bytes");
/** What this load of the page has stored. */
const own = new Map<string, { key: Key; bytes: Bytes }>();
const refused: { name: string; bytes: Bytes }[] = [];

export const uniqueName = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

async function attempt<T>(work: () => Promise<T>, otherwise: () => T): Promise<T> {
  try {
    return await work();
  } catch (error) {
    console.warn(error);
    return otherwise();
  }
}

const keysWhere = async (test: (key: Key) => boolean): Promise<Key[]> => (await keys<Key>(database)).filter(test);

/** Adds to what is kept under a name. */
export function keep(name: string, bytes: Bytes): Key {
  const key: Key = [name, Date.now(), uniqueName()];
  attempt<unknown>(
    () => set(key, bytes, database),
    () => refused.push({ name, bytes }),
  );
  return key;
}

export async function kept(name: string): Promise<Bytes[]> {
  const read = async (): Promise<(Bytes | undefined)[]> => getMany(await keysWhere((key) => key[0] === name), database);
  const inMemory = refused.filter((item) => item.name === name).map(({ bytes }) => bytes);
  return [...(await attempt(read, () => [])).filter((bytes) => bytes !== undefined), ...inMemory];
}

export function store(bytes: Bytes): Stored {
  if (bytes.length <= MOST_BYTES_AS_TEXT) return { size: bytes.length, text: String.fromCharCode(...bytes) };
  const name = uniqueName();
  own.set(name, { key: keep(name, bytes), bytes });
  return { size: bytes.length, name };
}

export async function bytesOf(stored: Stored): Promise<Bytes> {
  if ("text" in stored) return Uint8Array.from(stored.text, (char) => char.charCodeAt(0));
  const bytes = own.get(stored.name)?.bytes ?? (await kept(stored.name))[0];
  if (!bytes) throw new Error("This browser no longer has that in its storage. Open its file or link again.");
  return bytes;
}

export function discard(stored: Stored): void {
  const key = "name" in stored && own.get(stored.name)?.key;
  if (!key) return;
  own.delete(key[0]);
  attempt(() => del(key, database), console.warn);
}

/** Frees the memory of bytes that stay in the browser's storage. */
export function unload(stored: Stored): void {
  if ("name" in stored) own.delete(stored.name);
}

export function discardExpired(): Promise<void> {
  const expired = ([, time]: Key): boolean => Date.now() - time > KEPT_MS;
  return attempt(async () => delMany(await keysWhere(expired), database), console.warn);
}

/** Reads or writes the browser's small stores, which a page embedded in another site may be denied. */
export function webStorage<T>(kind: "localStorage" | "sessionStorage", use: (storage: Storage) => T): T | undefined {
  try {
    return use(window[kind]);
  } catch {
    return undefined;
  }
}
