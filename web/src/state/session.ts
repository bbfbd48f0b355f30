// The playground's engine: sends it what a command asks, and shows what it answers.
import { batch } from "@preact/signals";
import { showFrames } from "../canvas/camera";
import { type Answer, type CallOptions, Engine } from "../engine/client";
import type { Bytes } from "../engine/messages";
import type { Operations, Update } from "../engine/protocol";
import { onScreen } from "./history";
import { dismiss, notify, problem, report, withProgress } from "./notices";
import { enqueue, turn } from "./queue";
import { bytesOf } from "./storage";
import { editing, endTime, loading, moment, opened, playing } from "./store";

/** The operations that change what is on screen. */
export type Updating = { [Op in keyof Operations]: Operations[Op][1] extends Update ? Op : never }[keyof Operations];

/** How long a cancelled operation may keep the worker before the worker is replaced. */
const GRACE_MS = 1000;

let engine = start();
/** The worker has been replaced, and does not yet have the scenario. */
let blank = false;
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

function restart(): void {
  engine.stop();
  engine = start();
  blank = true;
  playing.value = false;
  enqueue(recover, { background: true });
}

async function recover(): Promise<void> {
  const entry = onScreen.peek();
  if (blank && entry) await exchange("open", { view: moment.peek()?.view }, await bytesOf(entry.document));
  blank = false;
}

/** Only a command may send, in its turn. */
export async function send<Op extends Updating>(
  op: Op,
  args: Operations[Op][0],
  data?: Bytes,
): Promise<Answer<Operations[Op][1]>> {
  await recover();
  const answer = await exchange(op, args, data);
  const notices = answer.body.opened?.notices;
  if (notices) {
    problem.value = null;
    dismiss(() => true);
    if (notices.length > 0) notify(notices.join("\n"));
  }
  return answer as Answer<never>;
}

async function exchange(op: Updating, args: object, data?: Bytes): Promise<Answer<Update>> {
  const { controller = new AbortController() } = turn.peek() ?? {};
  let overdue = 0;
  const cancel = (): void => {
    controller.abort();
    overdue ||= setTimeout(restart, GRACE_MS);
  };
  await engine.loaded;
  const answer = await withProgress("Working", cancel, (onProgress) =>
    engine.call(op, args as never, { data, signal: controller.signal, onProgress }),
  ).finally(() => clearTimeout(overdue));
  show(answer);
  return answer;
}

/** Asks something that changes nothing, and so need not wait its turn. */
export function query<Op extends Exclude<keyof Operations, Updating>>(
  op: Op,
  args: Operations[Op][0],
  options?: CallOptions,
): Promise<Answer<Operations[Op][1]>> {
  return engine.call(op, args, options);
}

function show({ body: update, buffers }: Answer<Update>): void {
  showFrames(buffers.slice(0, update.panes.length), editing.peek() && update.opened !== null);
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
