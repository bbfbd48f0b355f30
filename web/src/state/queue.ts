// The one queue through which the scenario, its history, the moment and the mode change.
// A command reads the state only when its turn comes, so however fast the input, commands cannot interleave.
import { signal } from "@preact/signals";
import { Interrupted, Refusal } from "../engine/client";
import { dismiss, problem, report } from "./notices";

export interface CommandOptions {
  /** The control under which to show a refusal. Without one it becomes a notice. */
  at?: string;
  /** Names a drag. Each of its commands cancels the one before, and they make one step of Undo. */
  gesture?: string;
  /** The page gave the command itself, as for a frame of playback. */
  background?: boolean;
}

export interface Turn extends CommandOptions {
  controller: AbortController;
}

/** The command under way, if any. */
export const turn = signal<Turn | null>(null);
/** How many of the user's commands are waiting or under way. */
export const waiting = signal(0);

let tail: Promise<unknown> = Promise.resolve();
let latest: Turn | undefined;

/** Resolves to whether the command succeeded. A command must not wait for another that it enqueues. */
export function enqueue(command: () => unknown, options: CommandOptions = {}): Promise<boolean> {
  const mine = { ...options, controller: new AbortController() };
  if (!mine.background) {
    if (mine.gesture && mine.gesture === latest?.gesture) latest.controller.abort();
    latest = mine;
    waiting.value++;
  }
  const done = tail.then(() => take(mine, command));
  tail = done;
  return done;
}

async function take(mine: Turn, command: () => unknown): Promise<boolean> {
  turn.value = mine;
  if (!mine.background) dismiss((notice) => notice.isError);
  if (mine.at) problem.value = null;
  try {
    if (mine.controller.signal.aborted) throw new Interrupted();
    await command();
    return true;
  } catch (error) {
    if (mine.at && error instanceof Refusal) problem.value = { at: mine.at, path: error.path, text: error.message };
    else report(error);
    return false;
  } finally {
    turn.value = null;
    if (!mine.background) waiting.value--;
  }
}

/** Waits for the commands given so far, so that what is read next includes them. */
export const settled = (): Promise<unknown> => tail;
