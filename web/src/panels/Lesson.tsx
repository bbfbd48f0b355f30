import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Confirm } from "../controls/Confirm";
import { IconButton } from "../controls/IconButton";
import { Problem } from "../controls/Problem";
import type { LessonStep, Question } from "../engine/protocol";
import {
  answerQuestion,
  leaveLesson,
  lesson,
  noteTyped,
  progress,
  resetScene,
  restartLesson,
  saveAnswers,
  scoreOf,
  snag,
  turnPage,
} from "../state/lessons";
import { takeFocus } from "./reveal";
import { useFocusReturn } from "./useFocusReturn";

export function Lesson(): JSX.Element | null {
  const at = progress.value;
  const { name, title, goal, steps = [] } = lesson.value ?? {};
  const step = steps[at.step];
  const text = useRef<HTMLParagraphElement>(null);
  useEffect(() => takeFocus(text.current), [step]);
  useFocusReturn("#open-Lessons");
  const [attempt, setAttempt] = useState(0);
  if (!lesson.value || !step) return null;
  const isLast = at.step === steps.length - 1;
  const { asked, done, right } = scoreOf(lesson.value);
  const hasAnswers = done > 0 || Object.values({ ...at.typed, ...at.misses }).some(Boolean);
  return (
    <section class="lesson" aria-label="Lesson">
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label="Leave the lesson" onClick={() => leaveLesson(false)} />
      </header>
      {at.step === 0 && <p class="help">Goal: {goal}</p>}
      <p ref={text} tabIndex={-1}>
        {step.text}
      </p>
      <Exercise key={`${name} ${at.step} ${attempt}`} step={step} />
      {isLast && done === asked && (
        <p class="verdict" data-right="true">
          Lesson complete: {right} of {asked} right.
        </p>
      )}
      <p class="again">
        <button type="button" class="link" onClick={resetScene}>
          Reset this scene
        </button>
        <button type="button" class="link" onClick={saveAnswers}>
          Save answers
        </button>
        <Confirm
          name="Start again"
          question={hasAnswers ? "Drop your answers to this lesson?" : undefined}
          yes="Drop them"
          onConfirm={() => restartLesson().then(() => setAttempt(attempt + 1))}
        />
      </p>
      <footer>
        {at.step > 0 && (
          <button type="button" onClick={() => turnPage(-1)}>
            Back
          </button>
        )}
        <span class="spacer">
          {at.step + 1} of {steps.length}
        </span>
        <button type="button" class="primary" data-once onClick={() => (isLast ? leaveLesson(true) : turnPage(1))}>
          {isLast ? "Finish" : "Continue"}
        </button>
      </footer>
    </section>
  );
}

/** Repeats the task above the settings on a phone, where the lesson is a screen or two away. */
export function TaskReminder(): JSX.Element | null {
  const { step, outcomes } = progress.value;
  const task = lesson.value?.steps[step]?.task;
  return task ? <p class="reminder" aria-hidden="true" data-text={`${outcomes[step] ? "✓" : "○"} ${task.do}`} /> : null;
}

function Exercise({ step: { question, task } }: { step: LessonStep }): JSX.Element {
  const { step, outcomes, misses } = progress.value;
  const outcome = outcomes[step];
  return (
    <>
      {task && <p class="ask">{task.do}</p>}
      {question && <Answer question={question} />}
      <div role="status">
        {task && (
          <p class="verdict" data-right={outcome?.right}>
            {outcome ? "✓ Done." : `○ Not done yet. ${snag.value || "This ticks itself off."}`}
          </p>
        )}
        {question && outcome && (
          <p class="verdict" data-right={outcome.right}>
            {outcome.right ? "✓ Right." : "✗ Not quite."} {outcome.reveal}
          </p>
        )}
        {question && !outcome && step in misses && (
          <p class="verdict" data-right="false">
            ✗ Not quite. Try again with another answer; Reveal then gives the right one.
          </p>
        )}
      </div>
    </>
  );
}

function Answer({ question }: { question: Question }): JSX.Element {
  const { step, outcomes, misses, typed } = progress.value;
  const outcome = outcomes[step];
  const [typedBefore] = useState(typed?.[step]);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    answerQuestion(String(new FormData(event.currentTarget as HTMLFormElement).get("answer")));
  };
  return (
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
        defaultValue={outcome?.answer ?? typedBefore ?? misses[step]}
        onInput={(event) => noteTyped(event.currentTarget.value)}
        readOnly={outcome !== undefined}
      />
      <button type="submit" data-once>
        Reveal
      </button>
      <Problem at="answer" />
      <details open={step in misses && !outcome}>
        <summary>Hint</summary>
        {question.hint}
      </details>
    </form>
  );
}
