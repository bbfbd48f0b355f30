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
  /** The full worker has replaced the lean one. Other calls wait until this has given it any state that it needs. */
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

interface Pending extends CallOptions {
  message: ToWorker;
  resolve(answer: Answer<never>): void;
  reject(error: Error): void;
}

/** Once the full worker has been downloaded, there is no point in starting a lean one. */
let hasFull = false;

/** One Web Worker that runs the engine. It starts lean, and becomes full when a call needs Starlark or a reader of files. */
export class Engine {
  #isFull = hasFull;
  #isUpgrading = false;
  #worker: Worker | null = this.#spawn();
  #pending = new Map<number, Pending>();
  #lastId = 0;
  #finishLoading = (): void => {};
  /** Settles once the download is over, whether or not it worked. */
  readonly loaded = new Promise<void>((resolve) => {
    this.#finishLoading = resolve;
  });

  constructor(private readonly events: EngineEvents = {}) {}

  #spawn(): Worker {
    const name = this.#isFull ? "full" : "lean";
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#hear(data));
    worker.addEventListener("error", (event) => this.#die(event.message ?? "its script could not be loaded"));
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
      options.signal?.addEventListener("abort", () => this.#post({ cancel: id }));
      if (!isHeld) this.#post(message);
    });
  }

  /** Replaces the worker, and asks the new one all that the old one has not answered. */
  async #upgrade(): Promise<void> {
    this.#worker?.terminate();
    [this.#isFull, this.#isUpgrading] = [true, true];
    this.#worker = this.#spawn();
    await this.events.onUpgrade?.((op, args, options = {}) => this.#call(op, args, options, false)).catch(console.warn);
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
    for (const call of this.#pending.values()) call.reject(new Interrupted());
    this.#pending.clear();
  }

  #post(message: ToWorker): void {
    this.#worker?.postMessage(message);
  }

  #die(cause: string): void {
    if (!this.#worker) return;
    this.stop();
    this.events.onStopped?.(cause);
  }

  #hear(message: FromWorker): void {
    if ("loaded" in message) {
      this.events.onLoading?.(message.loaded);
      if (message.loaded < 1) return;
      hasFull ||= this.#isFull;
      this.#finishLoading();
    } else if ("stopped" in message) this.#die(message.stopped);
    else if ("progress" in message) this.#pending.get(message.id)?.onProgress?.(message.progress);
    else if ("needsFull" in message && message.needsFull) this.#upgrade();
    else {
      const call = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if ("body" in message) call?.resolve({ body: JSON.parse(message.body) as never, buffers: message.buffers });
      else
        call?.reject(call.signal?.aborted ? new Interrupted() : new Refusal(message.error, message.path, message.line));
    }
  }
}
