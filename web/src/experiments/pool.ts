import { Engine, Interrupted } from "../engine/client";
import type { Bytes } from "../engine/messages";

/** Each worker holds a whole simulation, and a tab's memory runs out before a large machine's cores do. */
const MOST_WORKERS = 8;
/** Long enough to hide the cost of a message, and short enough for workers to finish together. */
const BATCH_MS = 60;

/** Workers that do the runs of sweeps. Stopping them loses only the batches in hand. */
export class Pool {
  #workers: Engine[] = [];
  #stopped = false;

  constructor(private readonly onStopped: (cause: string) => void) {}

  async run(sweep: Bytes, pending: number[], keep: (records: Bytes) => Promise<void>): Promise<void> {
    if (this.#stopped) throw new Interrupted();
    const wanted = Math.min(navigator.hardwareConcurrency, MOST_WORKERS, pending.length);
    while (this.#workers.length < wanted) this.#workers.push(new Engine({ onStopped: this.onStopped }));
    let next = 0;
    const work = async (worker: Engine): Promise<void> => {
      await worker.call("openSweeps", { file: "sweep" }, { data: sweep });
      for (let size = 1; next < pending.length; ) {
        const runs = pending.slice(next, next + size);
        next += size;
        const began = performance.now();
        const { buffers } = await worker.call("doRuns", { runs });
        size = Math.ceil(size * Math.min(2, BATCH_MS / (performance.now() - began)));
        await keep(buffers[0] as Bytes);
      }
    };
    await Promise.all(this.#workers.slice(0, wanted).map(work));
  }

  stop(): void {
    this.#stopped = true;
    for (const worker of this.#workers) worker.stop();
  }
}
