import { computed, signal } from "@preact/signals";
import { Engine } from "../engine/client";
import type { Bytes } from "../engine/messages";
import type { OpenedSweeps, Plan, SweepSource } from "../engine/protocol";
import { download } from "../state/downloads";
import { notify, report, withProgress } from "../state/notices";
import { keep, kept } from "../state/storage";
import { Pool } from "./pool";

function reportStop(cause: string): void {
  notify(`A worker stopped (${cause}). If it ran out of memory, the gridhop command can take a larger sweep.`, true);
}

/** Does the runs of a sweep, or of the papers' sweeps. They are stored as they finish, so none is done twice. */
export class Runner {
  readonly running = signal(false);
  readonly #done;
  readonly done = computed((): number => this.#done.value.reduce((sum, runs) => sum + runs, 0));
  readonly sweepsDone = computed(
    (): number => this.#done.value.filter((runs, i) => runs === this.plans[i]?.runs).length,
  );
  readonly runs: number;
  readonly plans: Plan[];
  readonly isPapers: boolean;
  readonly notices: string[];
  #pool: Pool | undefined;

  private constructor(
    /** The worker that holds the finished runs, and works out the figures. */
    readonly keeper: Engine,
    { plans, papers, notices }: OpenedSweeps,
    private readonly documents: Bytes[],
  ) {
    [this.plans, this.isPapers, this.notices] = [plans, papers, notices];
    this.#done = signal(plans.map(({ done }) => done));
    this.runs = plans.reduce((sum, { runs }) => sum + runs, 0);
  }

  static async open(source: SweepSource, data: Bytes): Promise<Runner> {
    const keeper = new Engine({ onStopped: reportStop });
    const load = async (): Promise<Runner> => {
      const { body, buffers } = await keeper.call("openSweeps", source, { data });
      const runner = new Runner(keeper, body, buffers);
      for (const [sweep, { key, done, runs }] of body.plans.entries()) {
        if (done < runs) await runner.#take(sweep, new Uint8Array(await new Blob(await kept(key)).arrayBuffer()));
      }
      return runner;
    };
    return withProgress("Opening the sweep", () => keeper.stop(), load).catch((error) => {
      keeper.stop();
      throw error;
    });
  }

  async #take(sweep: number, records: Bytes): Promise<void> {
    const { body: done } = await this.keeper.call("keepRuns", { sweep }, { data: records });
    this.#done.value = this.#done.peek().with(sweep, done);
  }

  async run(): Promise<void> {
    if (this.running.peek() || this.done.peek() === this.runs) return;
    const pool = new Pool(reportStop);
    this.#pool = pool;
    this.running.value = true;
    try {
      for (const [sweep, { key }] of this.plans.entries()) {
        const { body: pending } = await this.keeper.call("pendingRuns", { sweep });
        await pool.run(this.documents[sweep] as Bytes, pending, (records) => {
          keep(key, records);
          return this.#take(sweep, records);
        });
      }
    } catch (error) {
      report(error);
    }
    if (this.#pool === pool) this.stop();
  }

  stop(): void {
    this.#pool?.stop();
    this.running.value = false;
  }

  close(): void {
    this.stop();
    this.keeper.stop();
  }

  /** The end of the name of a file that is saved now. */
  get ending(): string {
    return this.done.peek() < this.runs ? "-partial" : "";
  }

  async save(name: string, format: "json" | "csv"): Promise<void> {
    const { ending } = this;
    const wish = new AbortController();
    const { buffers } = await withProgress<{ buffers: Bytes[] }>(
      "Exporting",
      () => wish.abort(),
      () => this.keeper.call(this.isPapers ? "reproduce" : "exportSweep", { format }),
    );
    if (wish.signal.aborted) return;
    download(
      `gridhop-${name}${ending}.${format}`,
      buffers[0] as Bytes,
      format === "csv" ? "text/csv" : "application/json",
    );
    if (ending) notify("The file holds only the runs that have finished.");
  }
}
