import { computed, signal } from "@preact/signals";
import { Interrupted } from "../engine/client";

export interface Notice {
  text: string;
  isError: boolean;
  offers: Offer[];
}

/** A button in a notice. */
export interface Offer {
  label: string;
  take(): void;
}

/** Work that is taking long enough to be worth a progress bar. */
export interface Task {
  label: string;
  share: number;
  cancel(): void;
}

const NOTICE_MS = 15_000;
const QUICK_MS = 400;

export const notices = signal<Notice[]>([]);
/** The latest refusal of something that was typed or chosen, which is shown at its control. */
export const problem = signal<{ at: string; path: string; text: string } | null>(null);
const underWay = signal<Task[]>([]);
/** The way out of an engine that has stopped answering, where no task offers one. */
export const stall = signal<Task | null>(null);
export const tasks = computed((): Task[] =>
  stall.value && underWay.value.length === 0 ? [stall.value] : underWay.value,
);

/** Leaves alone a path or a file's name at the start. */
export const capitalised = (text: string): string => text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());

export function dismiss(unwanted: (notice: Notice) => boolean): void {
  if (notices.peek().some(unwanted)) notices.value = notices.peek().filter((notice) => !unwanted(notice));
}

/** An error, or a notice of several lines, stays until it is dismissed or overtaken. */
export function notify(text: string, isError = false, offers: Offer[] = []): void {
  const notice = { text: capitalised(text), isError, offers };
  dismiss((other) => other.text === notice.text || (isError && other.isError));
  if (isError) problem.value = null;
  notices.value = [...notices.peek().slice(-5), notice];
  if (!isError && !text.includes("\n")) setTimeout(() => dismiss((other) => other === notice), NOTICE_MS);
}

export function report(error: unknown): void {
  if (!(error instanceof Interrupted)) notify(error instanceof Error ? error.message : String(error), true);
}

/** Does some work, showing its progress and a Cancel button if it is not quick. */
export async function withProgress<T>(
  label: string,
  cancel: () => void,
  work: (onProgress: (share: number) => void) => Promise<T>,
): Promise<T> {
  const task = { label, share: 0, cancel };
  const timer = setTimeout(() => {
    underWay.value = [...underWay.peek(), task];
  }, QUICK_MS);
  try {
    return await work((share) => {
      task.share = share;
      if (underWay.peek().includes(task)) underWay.value = [...underWay.peek()];
    });
  } finally {
    clearTimeout(timer);
    if (underWay.peek().includes(task)) underWay.value = underWay.peek().filter((other) => other !== task);
  }
}
