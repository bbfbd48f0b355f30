import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls/IconButton";
import type { LessonStep } from "../engine/protocol";
import { answerQuestion, checkTask, goToStep, lessonNamed, type Progress, progress } from "../state/lessons";
import { moment } from "../state/store";
import { useFocusReturn } from "./useFocusReturn";

function leave(): void {
  progress.value = null;
}

export function Lesson(): JSX.Element | null {
  const at = progress.value;
  const lesson = at && lessonNamed(at.lesson);
  const step = lesson?.steps[at?.step ?? 0];
  const text = useRef<HTMLParagraphElement>(null);
  useEffect(() => text.current?.focus(), [step]);
  useFocusReturn('[popovertarget="Lessons"]');
  useSignalEffect(() => {
    const now = progress.value;
    const task = now && lessonNamed(now.lesson)?.steps[now.step]?.task;
    if (task && !now.outcomes[now.step] && moment.value) checkTask(now);
  });
  if (!at || !lesson || !step) return null;
  const isLast = at.step === lesson.steps.length - 1;
  const asked = lesson.steps.filter(({ question, task }) => question || task).length;
  const outcomes = Object.values(at.outcomes);
  return (
    <section class="lesson" aria-label="Lesson">
      <header>
        <h2>{lesson.title}</h2>
        <IconButton icon="close" label="Leave the lesson" onClick={leave} />
      </header>
      {at.step === 0 && <p class="help">Goal: {lesson.goal}</p>}
      <p ref={text} tabIndex={-1}>
        {step.text}
      </p>
      <Exercise key={`${at.lesson} ${at.step}`} at={at} step={step} />
      {isLast && outcomes.length === asked && (
        <p class="verdict" data-right="true">
          Lesson complete: {outcomes.filter(({ right }) => right).length} of {asked} right.
        </p>
      )}
      <footer>
        {at.step > 0 && (
          <button type="button" onClick={() => goToStep({ ...at, step: at.step - 1 })}>
            Back
          </button>
        )}
        <span class="spacer">
          {at.step + 1} of {lesson.steps.length}
        </span>
        <button
          type="button"
          class="primary"
          onClick={() => (isLast ? leave() : goToStep({ ...at, step: at.step + 1 }))}
        >
          {isLast ? "Finish" : "Continue"}
        </button>
      </footer>
    </section>
  );
}

function Exercise({ at, step: { question, task } }: { at: Progress; step: LessonStep }): JSX.Element {
  const outcome = at.outcomes[at.step];
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!outcome) answerQuestion(at, String(new FormData(event.currentTarget as HTMLFormElement).get("answer")));
  };
  return (
    <>
      {task && <p class="ask">{task.do}</p>}
      {question && (
        <form onSubmit={submit}>
          <label class="ask" for="answer">
            {question.ask}
          </label>
          <input
            id="answer"
            name="answer"
            type="text"
            autocomplete="off"
            required
            defaultValue={outcome?.answer}
            readOnly={outcome !== undefined}
          />
          <button type="submit">Reveal</button>
          <details>
            <summary>Hint</summary>
            {question.hint}
          </details>
        </form>
      )}
      <div role="status">
        {task && (
          <p class="verdict" data-right={outcome?.right}>
            {outcome ? "✓ Done." : "○ Not done yet. This ticks itself off."}
          </p>
        )}
        {question && outcome && (
          <p class="verdict" data-right={outcome.right}>
            {outcome.right ? "✓ Right." : "✗ Not quite."} {outcome.reveal}
          </p>
        )}
      </div>
    </>
  );
}
