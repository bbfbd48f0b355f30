import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { encode } from "uqr";
import { IconButton } from "../controls/IconButton";
import { exportScenario } from "../state/downloads";
import { currentLink, HIDEABLE, type LinkOptions } from "../state/links";
import { opened, playing } from "../state/store";

/** Beyond this a code is too fine for a phone to read from a projector, or cannot be made at all. */
const QR_CHARACTERS = 2000;

const options = signal<LinkOptions>({ keepMoment: false, embed: null });
const shared = signal({ link: "", copied: false });

async function copy(changed: Partial<LinkOptions>): Promise<void> {
  options.value = { ...options.value, ...changed };
  const link = currentLink(options.value);
  shared.value = { link, copied: false };
  if (link) shared.value = { link, copied: await copyText(link) };
}

/** Plain HTTP has no clipboard, and a browser may refuse it anywhere. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

interface SheetProps {
  id: string;
  copied: boolean;
  onCopy(): unknown;
  children: ComponentChildren;
}

/** The "Copy link" button, and the sheet that it opens. */
export function ShareSheet({ id, copied, onCopy, children }: SheetProps): JSX.Element {
  return (
    <>
      <button type="button" popovertarget={id} popovertargetaction="show" onClick={onCopy}>
        Copy link
      </button>
      <section id={id} popover="auto" class="sheet share" aria-label="Sharing">
        <header>
          <h2 aria-live="polite">{copied ? "Link copied" : "Share"}</h2>
          <IconButton icon="close" label="Close sharing" onClick={() => document.getElementById(id)?.hidePopover()} />
        </header>
        {children}
      </section>
    </>
  );
}

export function Share(): JSX.Element {
  const { link, copied } = shared.value;
  return (
    <ShareSheet id="share" copied={copied} onCopy={() => copy({ keepMoment: !playing.value })}>
      {link ? <LinkDetails link={link} /> : <TooLarge problem={`No link: ${opened.value.linkProblem}.`} />}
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
          address that it prints, or publish the site.
        </p>
      )}
    </>
  );
}

function LinkDetails({ link }: { link: string }): JSX.Element {
  const { keepMoment, embed } = options.value;
  const tick = (label: string, checked: boolean, changed: Partial<LinkOptions>): JSX.Element => (
    <label class="inline" key={label}>
      <input type="checkbox" checked={checked} onChange={() => copy(changed)} />
      {label}
    </label>
  );
  return (
    <>
      <LinkText link={link} />
      {tick("Keep this moment, camera and selection", keepMoment, { keepMoment: !keepMoment })}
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
