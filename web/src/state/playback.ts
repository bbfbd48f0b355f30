import { effect } from "@preact/signals";
import type { Operations } from "../engine/protocol";
import { enqueue } from "./queue";
import { send } from "./session";
import { moment, page, playing, speed } from "./store";

/** Steps a second at normal speed: slow enough to read a short sentence. */
const NORMAL = 1.25;
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 10, 30, 100, 1000, 10000];

let nextFrame = 0;

function scheduleFrame(ms: number): void {
  clearTimeout(nextFrame);
  nextFrame = setTimeout(enqueue, ms, playFrame, { background: true });
}

async function playFrame(): Promise<void> {
  if (!playing.peek()) return;
  const asked = performance.now();
  let goesOn = false;
  try {
    if (page.peek() !== "playground") return;
    const { body } = await send("play", { speed: NORMAL * speed.peek() });
    goesOn = !body.ended;
    scheduleFrame(asked + 1000 * body.seconds - performance.now());
  } finally {
    playing.value = goesOn;
  }
}

/** From now on, frames follow one another whenever `playing` is set. */
export function drivePlayback(): void {
  effect(() => {
    if (playing.value && speed.value) scheduleFrame(0);
  });
}

export function toggle(): Promise<boolean> {
  return enqueue(async () => {
    if (!playing.peek() && moment.peek()?.ended) await send("seek", { at: "0:0" });
    playing.value = !playing.peek();
  });
}

export function setSpeed(value: number): Promise<boolean> {
  return enqueue(() => {
    speed.value = value;
  });
}

function move<Op extends "step" | "seek" | "jump">(op: Op, args: Operations[Op][0]): Promise<boolean> {
  const command = (): Promise<unknown> => {
    playing.value = false;
    return send(op, args);
  };
  return enqueue(command, { gesture: op === "seek" ? op : undefined });
}

export const step = (): Promise<boolean> => move("step", {});
export const jump = (mark: string, back: boolean): Promise<boolean> => move("jump", { mark, back });
export const stepBack = (): Promise<boolean> => jump("", true);
export const seek = (at: string): Promise<boolean> => move("seek", { at });
export const toStart = (): Promise<boolean> => seek("0:0");
export const toEnd = (): Promise<boolean> => seek("end");
