// Carries messages between the page and wasm/worker. Only the page that made a dedicated worker can post to it.
import type { Bytes, Failure, FromWorker, ToWorker } from "./engine/messages";
import { startWasm } from "./engine/wasm";

declare const gridhopHandle: (call: object) => void;

/** Each report redraws the page, which on a small machine takes time from this worker. */
const RESTS_PER_REPORT = 10;

const post = (message: FromWorker, transfer: Transferable[] = []): void => postMessage(message, { transfer });
const stop = (cause: unknown): void => post({ stopped: String(cause ?? "it exited") });
const running = new Set<number>();

const started = startWasm(self.name === "full" ? "full" : "worker", (loaded) => post({ loaded }));
started.then(({ stopped }) => stopped).then(stop, stop);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  stop(event.reason);
});

/** Runs `then` after the messages that are waiting, without the delay of a timer. */
function afterMessages(then: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    then();
  };
  port2.postMessage(null);
}

addEventListener("message", async ({ data: message }: MessageEvent<ToWorker>) => {
  if ("cancel" in message) {
    running.delete(message.cancel);
    return;
  }
  const { id } = message;
  let rests = 0;
  running.add(id);
  await started;
  gridhopHandle({
    ...message,
    rest(progress: number, resume: (cancelled: boolean) => void): void {
      if (rests++ % RESTS_PER_REPORT === 0) post({ id, progress });
      afterMessages(() => resume(!running.has(id)));
    },
    resolve(body: string, buffers: Bytes[]): void {
      running.delete(id);
      post(
        { id, body, buffers },
        buffers.map((bytes) => bytes.buffer),
      );
    },
    reject(failure: Failure): void {
      running.delete(id);
      post({ id, ...failure });
    },
  });
});
