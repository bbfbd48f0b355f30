import type { JSX } from "preact";
import type { Exercise } from "../engine/protocol";
import { marking, marks, watchSeed } from "./challenges";
import { program } from "./writing";

/** A challenge's goals, and how the latest check went. */
export function Goals({ exercise: { aims, link, seeds } }: { exercise: Exercise }): JSX.Element {
  const marked = marks.value?.link === link ? marks.value : null;
  const met = marked?.grades.filter((grade) => grade.met).length;
  return (
    <>
      <div role="status">
        {marking.value && <p class="verdict">Checking…</p>}
        {marked && (
          <p class="verdict" data-right={String(marked.passed)}>
            {marked.passed ? "✓ Passed." : `✗ Not yet: ${met} of ${aims.length} goals met.`}
            {marked.source !== program.value?.source && " You have changed the code since."}
          </p>
        )}
      </div>
      <table class="data goals">
        <caption>Goals, each a mean over {seeds === 1 ? "one seed" : `${seeds} seeds`}</caption>
        <thead>
          <tr>
            <th scope="col">Scenario</th>
            <th scope="col">Goal</th>
            <th scope="col">Yours</th>
            <th scope="col">Worst seed</th>
          </tr>
        </thead>
        <tbody>
          {aims.map(({ scenario, name, words }, i) => {
            const grade = marked && scenario < (marked.stop?.scenario ?? aims.length) ? marked.grades[i] : undefined;
            return (
              <tr key={name + words}>
                <td>{name}</td>
                <td>{words}</td>
                <td data-met={grade && String(grade.met)}>
                  {grade ? `${grade.met ? "✓" : "✗"} ${grade.figure || "no value"}` : "–"}
                </td>
                <td>
                  {grade && (
                    <button type="button" class="link" onClick={() => watchSeed(scenario, grade.worstSeed)}>
                      Watch {grade.worstSeed}
                    </button>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </>
  );
}
