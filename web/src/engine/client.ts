import type { Bytes, FromWorker, ToWorker } from "./messages";
import type { Operations } from "./protocol";

export interface Answer<Body> {
  body: Body;
  buffers: Bytes[];
}

export interface CallOptions {
  data?: Bytes;
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

export interface EngineEvents {
  onLoading?: (share: number) => void;
  /** The worker has died, and every call fails from now on. */
  onStopped?: (cause: string) => void;
  /** Calls have waited long without a word from the worker, or no longer do. */
  onSilence?: (isSilent: boolean) => void;
  /** The full worker has replaced the lean one, or the reverse. Other calls wait until this has given it any state that it needs. */
  onUpgrade?: (call: Engine["call"]) => Promise<void>;
}

/** The failure of a call that was cancelled or whose worker has gone, which is not worth a message of its own. */
export class Interrupted extends Error {}

/** The engine's own refusal of a call. The path names the setting at fault, or the line that of a program, if it knows one. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly path: string,
    readonly line = 0,
  ) {
    super(message);
  }
}

/** The failure to fetch what a first visit leaves out. */
export const notDownloaded = (whatNeeds: string): Error =>
  new Error(`${whatNeeds} a part of Gridhop that has not been downloaded yet. Connect to the network, and try again.`);

interface Pending extends CallOptions {
  message: ToWorker;
  resolve(answer: Answer<never>): void;
  reject(error: Error): void;
}

/** A worker that is computing reports several times a second. */
const SILENCE_MS = 2000;

/** Once the full worker has been downloaded, there is no point in starting a lean one. */
let hasFull = false;

/** One Web Worker that runs the engine. It starts lean, and becomes full when a call needs Starlark or a reader of files. */
export class Engine {
  #isFull = hasFull;
  #isUpgrading = false;
  #worker: Worker | null = this.#spawn();
  #pending = new Map<number, Pending>();
  #lastId = 0;
  #silence = 0;
  #finishLoading = (): void => {};
  /** Settles once the download is over, whether or not it worked. */
  readonly loaded = new Promise<void>((resolve) => {
    this.#finishLoading = resolve;
  });

  constructor(private readonly events: EngineEvents = {}) {}

  #spawn(): Worker {
    const name = this.#isFull ? "full" : "lean";
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    const hear = (message: FromWorker): void => {
      if (worker !== this.#worker) return;
      this.#hear(message);
      this.#awaitWord();
    };
    worker.addEventListener("message", ({ data }) => hear(data));
    worker.addEventListener("error", (event) => hear({ stopped: event.message ?? "its script could not be loaded" }));
    return worker;
  }

  call<Op extends keyof Operations>(
    op: Op,
    args: Operations[Op][0],
    options: CallOptions = {},
  ): Promise<Answer<Operations[Op][1]>> {
    return this.#call(op, args, options, this.#isUpgrading);
  }

  #call(op: string, args: unknown, options: CallOptions, isHeld: boolean): Promise<Answer<never>> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      if (!this.#worker || options.signal?.aborted) throw new Interrupted();
      const message = { id, op, args: JSON.stringify(args), data: options.data ?? new Uint8Array() };
      this.#pending.set(id, { ...options, message, resolve, reject });
      if (this.#pending.size === 1) this.#awaitWord();
      options.signal?.addEventListener("abort", () => this.#post({ cancel: id }));
      if (!isHeld) this.#post(message);
    });
  }

  #awaitWord(): void {
    clearTimeout(this.#silence);
    this.events.onSilence?.(false);
    if (this.#pending.size > 0) this.#silence = setTimeout(() => this.events.onSilence?.(true), SILENCE_MS);
  }

  /** Replaces the worker, and asks the new one all that the old one has not answered. */
  async #replaceWorker(isFull: boolean): Promise<void> {
    this.#worker?.terminate();
    [this.#isFull, this.#isUpgrading] = [isFull, true];
    const worker = this.#spawn();
    this.#worker = worker;
    await this.events.onUpgrade?.((op, args, options = {}) => this.#call(op, args, options, false)).catch(console.warn);
    if (worker !== this.#worker) return;
    this.#isUpgrading = false;
    for (const [id, { message, signal }] of this.#pending) {
      if (signal?.aborted) this.#hear({ id, error: "", path: "", line: 0, needsFull: false });
      else this.#post(message);
    }
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#finishLoading();
    this.#rejectAll(new Interrupted());
  }

  #rejectAll(error: Error): void {
    for (const call of this.#pending.values()) call.reject(error);
    this.#pending.clear();
    this.#awaitWord();
  }

  #post(message: ToWorker): void {
    this.#worker?.postMessage(message);
  }

  #die(cause: string): void {
    if (this.#isFull && !hasFull) {
      this.#rejectAll(notDownloaded("Programs and other tools' files need"));
      this.#replaceWorker(false);
    } else {
      this.stop();
      this.events.onStopped?.(cause);
    }
  }

  #hear(message: FromWorker): void {
    if ("loaded" in message) {
      this.events.onLoading?.(message.loaded);
      if (message.loaded < 1) return;
      hasFull ||= this.#isFull;
      this.#finishLoading();
    } else if ("stopped" in message) this.#die(message.stopped);
    else if ("progress" in message) this.#pending.get(message.id)?.onProgress?.(message.progress);
    else if ("needsFull" in message && message.needsFull) this.#replaceWorker(true);
    else {
      const call = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if ("body" in message) call?.resolve({ body: JSON.parse(message.body) as never, buffers: message.buffers });
      else
        call?.reject(call.signal?.aborted ? new Interrupted() : new Refusal(message.error, message.path, message.line));
    }
  }
}
