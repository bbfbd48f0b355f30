// The open sweep, or the sweeps of both papers, and what is done with it.
import { computed, effect, signal } from "@preact/signals";
import { Engine } from "../engine/client";
import type { Bytes } from "../engine/protocol";
import { download } from "../state/downloads";
import { showInAddressBar } from "../state/links";
import { dismiss, notify, report, withProgress } from "../state/notices";
import { open } from "../state/scenario";
import { page } from "../state/store";
import { Pool } from "./pool";
import type { Format, Plan, SweepSource } from "./protocol";

export const PAPERS = "papers";

export class Study {
  readonly running = signal(false);
  readonly #done;
  readonly done = computed((): number => this.#done.value.reduce((sum, runs) => sum + runs));
  readonly runs;
  readonly fragment;
  #pool: Pool | undefined;

  constructor(
    /** A preset's name, PAPERS, or "" for any other sweep. */
    readonly name: string,
    /** The worker that keeps the finished runs. */
    readonly keeper: Engine,
    readonly plans: [Plan, ...Plan[]],
    private readonly documents: Bytes[],
  ) {
    this.#done = signal(plans.map(({ done }) => done));
    this.runs = plans.reduce((sum, { runs }) => sum + runs, 0);
    this.fragment = name ? `sweep=${name}` : plans[0].fragment;
  }

  async run(): Promise<void> {
    const pool = new Pool(reportStop);
    this.#pool = pool;
    this.running.value = true;
    try {
      for (const [sweep, document] of this.documents.entries()) {
        const { body: pending } = await this.keeper.call("pendingRuns", { sweep });
        await pool.run(document, pending, async (data) => {
          const { body: done } = await this.keeper.call("keepRuns", { sweep }, { data });
          this.#done.value = this.#done.peek().with(sweep, done);
        });
      }
    } catch (error) {
      report(error);
    }
    if (this.#pool === pool) this.cancel();
  }

  cancel(): void {
    this.#pool?.stop();
    this.running.value = false;
  }

  async save(format: Format): Promise<void> {
    const partial = this.done.peek() < this.runs;
    const wish = new AbortController();
    const asked = this.keeper.call(this.name === PAPERS ? "reproduce" : "exportSweep", { format });
    const { buffers } = await withProgress(
      "Exporting",
      () => wish.abort(),
      () => asked,
    );
    if (wish.signal.aborted) return;
    const name = `gridhop-${this.name || "sweep"}${partial ? "-partial" : ""}.${format}`;
    download(name, buffers[0] as Bytes, format === "csv" ? "text/csv" : "application/json");
    if (partial) notify("The file holds only the runs that have finished.");
  }

  async watch(run: number): Promise<void> {
    const { buffers } = await this.keeper.call("scenarioOfRun", { run });
    await open({ file: "run" }, buffers[0]);
  }
}

export const study = signal<Study | null>(null);
/** The worker of a study that is being opened. */
export const opening = signal<Engine | null>(null);

function reportStop(cause: string): void {
  notify(`A worker stopped (${cause}). If it ran out of memory, the gridhop command can take a larger sweep.`, true);
}

/** Opens a sweep and starts its runs. If it is refused, the one before stays. */
export async function begin(source: SweepSource, name = "", data?: Bytes): Promise<boolean> {
  const keeper = new Engine({ onStopped: reportStop });
  opening.peek()?.stop();
  opening.value = keeper;
  try {
    const asked = keeper.call("openSweeps", source, { data });
    const { body: plans, buffers } = await withProgress(
      "Opening the sweep",
      () => keeper.stop(),
      () => asked,
    );
    study.peek()?.cancel();
    study.peek()?.keeper.stop();
    dismiss((notice) => notice.isError);
    for (const notice of plans[0].notices) notify(notice);
    study.value = new Study(name, keeper, plans, buffers);
    study.value.run();
    return true;
  } catch (error) {
    keeper.stop();
    report(error);
    return false;
  } finally {
    if (opening.peek() === keeper) opening.value = null;
  }
}

export function beginNamed(name: string): Promise<boolean> {
  return begin(name === PAPERS ? { papers: true } : { link: `sweep=${name}` }, name);
}

effect(() => {
  if (page.value === "experiments" && study.value) showInAddressBar(study.value.fragment);
});
