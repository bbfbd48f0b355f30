import { useEffect, useState } from "preact/hooks";
import { report } from "../state/notices";
import type { Runner } from "./runner";

const REFRESH_MS = 300;

/**
 * Asks the runner's keeper something, and again whenever the count of progress has changed.
 * The last answer stays until the next has come.
 */
export function useLive<T>(
  runner: Runner,
  ask: () => Promise<T>,
  question: unknown,
  progress = runner.done,
): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let timer = 0;
    let wanted = true;
    let askedAt = -1;
    const refresh = async (): Promise<void> => {
      const isLast = runner.done.peek() === runner.runs;
      if (askedAt !== progress.peek()) {
        askedAt = progress.peek();
        const latest = await ask();
        if (wanted) setAnswer(latest);
      }
      if (wanted && !isLast) timer = setTimeout(() => refresh().catch(report), REFRESH_MS);
    };
    refresh().catch(report);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [runner, runner.running.value, JSON.stringify(question)]);
  return answer;
}
