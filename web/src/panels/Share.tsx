import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { encode } from "uqr";
import { IconButton } from "../controls/IconButton";
import { ManualLink } from "../controls/ManualLink";
import { closePopup, Popup } from "../controls/Popup";
import { exportScenario } from "../state/downloads";
import { currentLink, exerciseField, HIDEABLE, type LinkOptions } from "../state/links";
import { settled } from "../state/queue";
import { challenge, opened, playing } from "../state/store";

/** Beyond this a code is too fine for a phone to read from a projector, or cannot be made at all. */
const QR_CHARACTERS = 2000;

const options = signal<LinkOptions>({ scenarioAlone: false, keepMoment: false, embed: null });
/** The link that is on the clipboard. */
const copied = signal("");

/** Plain HTTP has no clipboard, and a browser may refuse it anywhere. The sheet has the link as text too. */
export async function copy(link: () => string): Promise<void> {
  copied.value = "";
  await settled();
  const text = link();
  try {
    if (text) await navigator.clipboard.writeText(text);
    copied.value = text;
  } catch {}
}

interface SheetProps {
  id: string;
  link(): string;
  onOpen?(): void;
  children: ComponentChildren;
}

/** The "Copy link" button, and the sheet that it opens. */
export function ShareSheet({ id, link, onOpen, children }: SheetProps): JSX.Element {
  const open = (): void => {
    onOpen?.();
    copy(link);
  };
  return (
    <Popup id={id} name="Copy link" label="Sharing" kind="share" onOpen={open}>
      <Heading link={link} />
      {children}
    </Popup>
  );
}

export function Heading({ link }: { link(): string }): JSX.Element {
  return (
    <header>
      <h2 aria-live="polite">{copied.value && copied.value === link() ? "Link copied" : "Share"}</h2>
      <IconButton icon="close" label="Close sharing" onClick={closePopup} />
    </header>
  );
}

const playgroundLink = (): string => currentLink(options.value);

function choose(changed: Partial<LinkOptions>): void {
  options.value = { ...options.value, ...changed };
}

function resetOptions(): void {
  const decide = (): void => choose({ scenarioAlone: false, keepMoment: !playing.peek() });
  decide();
  settled().then(decide); // Pause may be waiting its turn
}

export function Share(): JSX.Element {
  return (
    <ShareSheet id="share" link={playgroundLink} onOpen={resetOptions}>
      <LinkDetails />
    </ShareSheet>
  );
}

function TooLarge({ problem }: { problem: string }): JSX.Element {
  return (
    <p>
      {problem}{" "}
      <button type="button" onClick={exportScenario}>
        Save the scenario file
      </button>
    </p>
  );
}

/** The link as text to select, with a warning if only this computer can open it. */
export function LinkText({ link }: { link: string }): JSX.Element {
  return (
    <>
      <input type="text" readOnly aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />
      {/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname) && (
        <p class="help">
          This address works only on this computer. For a class, serve with <code>--host 0.0.0.0</code> and open the
          address that it prints, or <ManualLink to="serving">publish the site</ManualLink>.
        </p>
      )}
    </>
  );
}

function LinkDetails(): JSX.Element {
  const link = playgroundLink();
  if (!link) return <TooLarge problem={`No link: ${opened.value.linkProblem}.`} />;
  const { scenarioAlone, keepMoment, embed } = options.value;
  const isToExercise = exerciseField.value !== "" && !scenarioAlone;
  const tick = (label: string, checked: boolean, changed: Partial<LinkOptions>): JSX.Element => (
    <label class="inline" key={label}>
      <input
        type="checkbox"
        checked={checked}
        onChange={() => {
          choose(changed);
          copy(playgroundLink);
        }}
      />
      {label}
    </label>
  );
  return (
    <>
      <LinkText link={link} />
      {isToExercise && (
        <p>
          {challenge.value
            ? "It opens this challenge, without your code. Hand in gives a link that has your code."
            : "It opens this lesson, without your answers."}
        </p>
      )}
      {exerciseField.value &&
        tick(`Link to the scenario on screen instead${challenge.value ? ", with its code" : ""}`, scenarioAlone, {
          scenarioAlone: !scenarioAlone,
        })}
      {!isToExercise && tick("Keep this moment, camera and selection", keepMoment, { keepMoment: !keepMoment })}
      {tick("For embedding in another page", embed !== null, { embed: embed ? null : [] })}
      {embed && (
        <fieldset>
          <legend>Hide</legend>
          {HIDEABLE.map((part) =>
            tick(part, embed.includes(part), {
              embed: HIDEABLE.filter((other) => embed.includes(other) !== (other === part)),
            }),
          )}
        </fieldset>
      )}
      {link.length > QR_CHARACTERS ? (
        <TooLarge problem="This link is too long for a QR code." />
      ) : (
        <QRCode text={link} />
      )}
    </>
  );
}

function QRCode({ text }: { text: string }): JSX.Element {
  const { data, size } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={squares.join("")} />
    </svg>
  );
}
