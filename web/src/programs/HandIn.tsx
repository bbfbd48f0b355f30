import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { popup } from "../controls/Popup";
import { copy, Heading, LinkText } from "../panels/Share";
import { solutionLink } from "../state/links";
import { enqueue } from "../state/queue";
import { launch } from "./challenges";
import { useInView } from "./useInView";
import { keepVersion, type Program } from "./versions";
import { program } from "./writing";

const ID = "hand-in";

const handed = signal<{ program: Program; link: string } | null>(null);

/** The program runs first, so that the link holds what is handed in. */
function handIn(): Promise<boolean> {
  return enqueue(async () => {
    const ran = await launch();
    if (!ran) return;
    const link = solutionLink();
    keepVersion(ran, "handed in");
    handed.value = { program: ran, link };
    popup.value = ID;
    copy(() => link);
  });
}

export function HandInButton(): JSX.Element {
  return (
    <button type="button" id={`open-${ID}`} onClick={handIn}>
      Hand in
    </button>
  );
}

/** The link, for as long as it holds the code in the editor. */
export function HandedIn(): JSX.Element | null {
  if (popup.value !== ID || !handed.value || handed.value.program !== program.value) return null;
  return <Sheet link={handed.value.link} />;
}

function Sheet({ link }: { link: string }): JSX.Element {
  useInView(ID);
  return (
    <section id={ID} class="sheet popup share" aria-label="Handing in">
      <Heading link={() => link} />
      {link ? (
        <>
          <p>Hand in this link. It opens the challenge with your code.</p>
          <LinkText link={link} />
        </>
      ) : (
        <p>This is too large for a link. Press Save file, and hand that in.</p>
      )}
    </section>
  );
}
