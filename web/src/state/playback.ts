import { signal } from "@preact/signals";
import type { Commands } from "../engine/protocol";
import { command } from "./session";
import { moment, page, playing } from "./store";

/** Steps a second at normal speed: slow enough to read a short sentence. */
const NORMAL = 1.25;
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 10, 30, 100, 1000, 10000];

export const speed = signal(1);
let loop = 0;

const wait = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export async function play(): Promise<void> {
  const mine = ++loop;
  playing.value = true;
  if (moment.peek()?.ended) await command("seek", { at: "0:0" });
  while (mine === loop && playing.peek() && page.peek() === "playground") {
    const asked = performance.now();
    const answer = await command("play", { speed: NORMAL * speed.peek() });
    if (!answer || answer.body.ended) break;
    await wait(asked + 1000 * answer.body.seconds - performance.now());
  }
  if (mine === loop) pause();
}

export function pause(): void {
  playing.value = false;
}

export function toggle(): void {
  if (playing.peek()) pause();
  else play();
}

export function setSpeed(value: number): void {
  speed.value = value;
  if (playing.peek()) play();
}

function move<Op extends "step" | "seek" | "jump">(op: Op, args: Commands[Op], key?: string): void {
  pause();
  command(op, args, { key });
}

export const step = (): void => move("step", {});
export const stepBack = (): void => move("jump", { mark: "", back: true });
export const jump = (mark: string, back: boolean): void => move("jump", { mark, back });
export const seek = (at: string): void => move("seek", { at }, "seek");
export const toStart = (): void => seek("0:0");
export const toEnd = (): void => move("seek", { end: true }, "seek");
