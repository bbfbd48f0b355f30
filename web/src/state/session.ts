// The playground's engine: sends it commands one at a time, and applies what it answers.
import { batch } from "@preact/signals";
import { viewers } from "../canvas/viewer";
import { type Answer, type CallOptions, Engine, Interrupted } from "../engine/client";
import type { Bytes, Commands, Queries, Update } from "../engine/protocol";
import { present } from "./history";
import { dismiss, notify, report, withProgress } from "./notices";
import { currentView, endTime, loading, moment, opened, playing } from "./store";

/** How long a cancelled command may keep the worker before the worker is replaced. */
const GRACE_MS = 1000;

let engine = start();
let queue: Promise<unknown> = Promise.resolve();
let surveying = new AbortController();
let recovering = false;
const latest = new Map<string, AbortController>();

function start(): Engine {
  return new Engine({
    onLoading(worker) {
      if (!moment.peek()) loading.value = { ...loading.peek(), worker };
    },
    onStopped(cause) {
      if (recovering || loading.peek().worker < 1) {
        notify(`The engine cannot run: ${cause}. Reload the page to try again; your scenario is kept.`, true);
      } else {
        notify(`The engine stopped (${cause}) and has been restarted. Your scenario is intact.`);
        restart();
      }
    },
  });
}

async function restart(): Promise<void> {
  engine.stop();
  engine = start();
  playing.value = false;
  const data = present()?.document;
  if (!data) return;
  recovering = true;
  await command("open", { file: "scenario", view: currentView() }, { data });
  recovering = false;
}

export interface CommandOptions {
  data?: Bytes;
  /** A later command with the same key makes this one needless, as when a slider is dragged. */
  key?: string;
}

/** Resolves to the engine's answer, or to null after reporting why there is none. */
export function command<Op extends keyof Commands>(
  op: Op,
  args: Commands[Op],
  { data, key }: CommandOptions = {},
): Promise<Answer<Update> | null> {
  const controller = new AbortController();
  if (key) {
    latest.get(key)?.abort();
    latest.set(key, controller);
  }
  let settled = false;
  const cancel = (): void => {
    controller.abort();
    setTimeout(() => settled || restart(), GRACE_MS);
  };
  const send = (onProgress?: CallOptions["onProgress"]): Promise<Answer<Update>> =>
    engine.call(op as "open", args as Commands["open"], { data, signal: controller.signal, onProgress });
  const done = queue
    .then(() => engine.loaded)
    .then(() => withProgress("Working", cancel, send))
    .then((answer) => {
      // Those two also happen without the user, who may not have read the error yet.
      if (op !== "play" && op !== "focus") dismiss((notice) => notice.isError);
      return apply(answer);
    })
    .catch((error) => {
      report(error);
      return null;
    })
    .finally(() => {
      settled = true;
    });
  queue = done;
  return done;
}

/** Asks something that changes nothing, and so need not wait its turn. */
export function query<Op extends keyof Queries>(
  op: Op,
  args: Queries[Op][0],
  options?: CallOptions,
): Promise<Answer<Queries[Op][1]>> {
  return engine.call(op as never, args as never, options);
}

function apply(answer: Answer<Update>): Answer<Update> {
  const update = answer.body;
  for (const pane of update.panes.keys()) viewers.peek()[pane]?.show(answer.buffers[pane] as Bytes);
  batch(() => {
    moment.value = update;
    if (!update.opened) return;
    opened.value = update.opened;
    if (!recovering) dismiss(() => true);
    if (update.opened.notices.length > 0) notify(update.opened.notices.join("\n"));
    survey();
  });
  return answer;
}

function survey(): void {
  surveying.abort();
  surveying = new AbortController();
  const { signal } = surveying;
  endTime.value = null;
  query("survey", {}, { signal })
    .then(({ body }) => {
      if (signal.aborted) throw new Interrupted();
      endTime.value = body;
    })
    .catch(report);
}
