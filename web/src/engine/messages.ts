// What passes between the page and a worker. protocol.ts has the types of what is inside.

export type Bytes = Uint8Array<ArrayBuffer>;

export type ToWorker = { id: number; op: string; args: string; data: Bytes } | { cancel: number };

export interface Failure {
  error: string;
  path: string;
  line: number;
  /** The lean worker lacks what the call needs. */
  needsFull: boolean;
}

export type FromWorker =
  | { id: number; body: string; buffers: Bytes[] }
  | ({ id: number } & Failure)
  | { id: number; progress: number }
  | { loaded: number }
  | { stopped: string };
