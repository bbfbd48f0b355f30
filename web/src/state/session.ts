// The playground's engine: sends it what a command asks, and shows what it answers.
import { batch } from "@preact/signals";
import { type Answer, type CallOptions, Engine } from "../engine/client";
import type { Bytes } from "../engine/messages";
import type { Operations, Update } from "../engine/protocol";
import { onScreen, stopPrograms } from "./history";
import { dismiss, notify, problem, report, stall, withProgress } from "./notices";
import { turn } from "./queue";
import { bytesOf } from "./storage";
import { editing, endTime, frames, loading, moment, opened, playing } from "./store";

/** The operations that change what is on screen. */
export type Updating = { [Op in keyof Operations]: Operations[Op][1] extends Update ? Op : never }[keyof Operations];

/** How long a cancelled operation may keep the worker before the worker is replaced. */
const GRACE_MS = 1000;

let engine = start();
/** The worker has been replaced, and does not yet have the scenario. */
let blank = false;
let recovery = Promise.resolve();
let surveying = new AbortController();

function start(): Engine {
  return new Engine({
    onLoading(worker) {
      if (!moment.peek()) loading.value = { ...loading.peek(), worker };
    },
    async onUpgrade(call) {
      const [entry, view] = [onScreen.peek(), moment.peek()?.view];
      if (blank || !entry || !view) return;
      const data = await bytesOf(entry.document);
      show(await withProgress("Downloading more of Gridhop", restart, () => call("open", { view }, { data })));
    },
    onSilence(isSilent) {
      stall.value = isSilent ? { label: "The engine is busy", share: 0, cancel: restart } : null;
    },
    onStopped(cause) {
      if (blank || loading.peek().worker < 1) {
        notify(`The engine cannot run: ${cause}. Reload the page to try again; your scenario is kept.`, true);
      } else {
        notify(`The engine stopped (${cause}) and has been restarted. Your scenario is intact.`);
        restart();
      }
    },
  });
}

/** Replaces the worker. Whatever program it had may be what hung it, so none runs until it is asked for. */
function restart(): void {
  engine.stop();
  engine = start();
  blank = true;
  recovery = recover(engine).catch(report);
  stopPrograms();
  const update = moment.peek();
  batch(() => {
    playing.value = false;
    moment.value = update && { ...update, view: { ...update.view, stopped: true } };
  });
}

async function recover(fresh: Engine): Promise<void> {
  const entry = onScreen.peek();
  const data = entry && (await bytesOf(entry.document));
  if (data) await exchange("open", { view: { ...moment.peek()?.view, stopped: true } }, data);
  if (fresh === engine) blank = false;
}

/** Waits until the worker has the scenario, however often it is replaced meanwhile. */
async function recovered(): Promise<void> {
  const awaited = recovery;
  await awaited;
  if (awaited !== recovery) await recovered();
}

/** Only a command may send, in its turn. */
export async function send<Op extends Updating>(
  op: Op,
  args: Operations[Op][0],
  data?: Bytes,
): Promise<Answer<Operations[Op][1]>> {
  await recovered();
  const answer = await exchange(op, args, data, turn.peek()?.controller);
  const notices = answer.body.opened?.notices;
  if (notices) {
    problem.value = null;
    dismiss(() => true);
    if (notices.length > 0) notify(notices.join("\n"));
  }
  return answer as Answer<never>;
}

async function exchange(op: Updating, args: object, data?: Bytes, wish?: AbortController): Promise<Answer<Update>> {
  await engine.loaded;
  const answer = await cancellable("Working", (options) => engine.call(op, args as never, { ...options, data }), wish);
  show(answer);
  return answer;
}

/** Shows the progress of a call. If the worker does not heed its Cancel, the worker is replaced. */
export function cancellable<T>(
  label: string,
  call: (options: CallOptions) => Promise<T>,
  wish = new AbortController(),
): Promise<T> {
  let overdue = 0;
  const cancel = (): void => {
    wish.abort();
    overdue ||= setTimeout(restart, GRACE_MS);
  };
  return withProgress(label, cancel, (onProgress) => call({ signal: wish.signal, onProgress })).finally(() =>
    clearTimeout(overdue),
  );
}

/** Asks something that changes nothing, and so need not wait its turn. */
export async function query<Op extends Exclude<keyof Operations, Updating>>(
  op: Op,
  args: Operations[Op][0],
  options?: CallOptions,
): Promise<Answer<Operations[Op][1]>> {
  await recovered();
  return engine.call(op, args, options);
}

function show({ body: update, buffers }: Answer<Update>): void {
  frames.value = { panes: buffers.slice(0, update.panes.length), isEdit: editing.peek() && update.opened !== null };
  batch(() => {
    moment.value = update;
    if (!update.opened) return;
    opened.value = update.opened;
    survey();
  });
}

function survey(): void {
  surveying.abort();
  surveying = new AbortController();
  const { signal } = surveying;
  endTime.value = null;
  query("survey", {}, { signal }).then(({ body }) => {
    if (!signal.aborted) endTime.value = body;
  }, report);
}
