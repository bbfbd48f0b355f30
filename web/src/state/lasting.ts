// What a student has made, which outlasts the tab. Each item has a key of its own in localStorage,
// so writing one never touches another, and every tab sees the same.
import { signal } from "@preact/signals";
import { notify } from "./notices";
import { webStorage } from "./storage";

export class Lasting<T> {
  readonly items = signal<ReadonlyMap<string, T>>(new Map());
  #hasWarned = false;

  constructor(
    private readonly prefix: string,
    /** Shown once if the browser refuses an item, which then lasts as long as the page. */
    private readonly warning: string,
  ) {
    const readAll = (): void => this.#read(webStorage("localStorage", Object.keys) ?? []);
    readAll();
    addEventListener("storage", ({ key }) => key && this.#read([key]));
    addEventListener("pageshow", ({ persisted }) => persisted && readAll()); // a page kept for Back hears no events
  }

  #read(names: string[]): void {
    const items = new Map(this.items.peek());
    for (const name of names.filter((name) => name.startsWith(this.prefix))) {
      const item = webStorage("localStorage", (storage): T | null => JSON.parse(storage.getItem(name) ?? "null"));
      if (item) items.set(name.slice(this.prefix.length), item);
      else items.delete(name.slice(this.prefix.length));
    }
    this.items.value = items;
  }

  set(key: string, item: T): void {
    this.items.value = new Map(this.items.peek()).set(key, item);
    const isStored = webStorage("localStorage", (storage) => {
      storage.setItem(this.prefix + key, JSON.stringify(item));
      return true;
    });
    if (isStored || this.#hasWarned) return;
    this.#hasWarned = true;
    notify(this.warning, true);
  }

  drop(key: string): void {
    this.items.value = new Map([...this.items.peek()].filter(([other]) => other !== key));
    webStorage("localStorage", (storage) => storage.removeItem(this.prefix + key));
  }
}
