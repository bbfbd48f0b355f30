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
}

/** The failure of a call that was cancelled or whose worker has gone, which is not worth a message of its own. */
export class Interrupted extends Error {}

/** The engine's own refusal of a call. The path names the setting at fault, if it knows one. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly path: string,
  ) {
    super(message);
  }
}

interface Pending extends CallOptions {
  resolve(answer: Answer<never>): void;
  reject(error: Error): void;
}

/** One Web Worker that runs the engine. */
export class Engine {
  #worker: Worker | null = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #pending = new Map<number, Pending>();
  #lastId = 0;
  #finishLoading = (): void => {};
  /** Settles once the download is over, whether or not it worked. */
  readonly loaded = new Promise<void>((resolve) => {
    this.#finishLoading = resolve;
  });

  constructor(private readonly events: EngineEvents = {}) {
    this.#worker?.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => this.#hear(data));
    this.#worker?.addEventListener("error", (event) => this.#die(event.message ?? "its script could not be loaded"));
  }

  call<Op extends keyof Operations>(
    op: Op,
    args: Operations[Op][0],
    options: CallOptions = {},
  ): Promise<Answer<Operations[Op][1]>> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      if (!this.#worker || options.signal?.aborted) throw new Interrupted();
      this.#pending.set(id, { ...options, resolve, reject });
      options.signal?.addEventListener("abort", () => this.#post({ cancel: id }));
      this.#post({ id, op, args: JSON.stringify(args), data: options.data ?? new Uint8Array() });
    });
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
      if (message.loaded >= 1) this.#finishLoading();
    } else if ("stopped" in message) this.#die(message.stopped);
    else if ("progress" in message) this.#pending.get(message.id)?.onProgress?.(message.progress);
    else {
      const call = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if ("body" in message) call?.resolve({ body: JSON.parse(message.body) as never, buffers: message.buffers });
      else call?.reject(call.signal?.aborted ? new Interrupted() : new Refusal(message.error, message.path));
    }
  }
}
