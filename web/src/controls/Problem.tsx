import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { capitalised, problem } from "../state/notices";

interface Props {
  /** The `at` of the commands whose refusals belong here. */
  at: string;
  /** Chooses among the inputs of one form, by the path of what was refused. */
  where?(path: string): boolean;
}

export function Problem({ at, where = () => true }: Props): JSX.Element | null {
  const refusal = problem.value?.at === at && where(problem.value.path) ? problem.value : null;
  const line = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (window === top) line.current?.scrollIntoView({ block: "nearest" });
  }, [refusal]);
  return (
    refusal && (
      <p ref={line} class="problem" role="alert">
        {capitalised(refusal.text)}
      </p>
    )
  );
}
