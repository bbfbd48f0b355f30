import type { ComponentChildren, JSX } from "preact";
import { Chart } from "../charts/Chart";
import type { Figure } from "../engine/protocol";
import { download } from "../state/downloads";
import { type Picture, picture, type Shown, toSVG, whole } from "./plots";
import { runner } from "./study";
import type { Place } from "./view";

export function SizedChart({ label, options }: { label: string; options: Picture }): JSX.Element {
  return (
    <div class="sized" style={{ height: `${options.height}px` }}>
      <Chart label={`Chart: ${label}. The table has its values.`} options={() => options} />
    </div>
  );
}

interface Props {
  figure: Figure;
  shown: Shown;
  onSelect?(place: Place): void;
  children?: ComponentChildren;
}

export function FigureChart({ figure, shown, onSelect, children }: Props): JSX.Element {
  const { title, note, unseen, measure } = figure;
  const ending = runner.value?.ending ?? "";
  const save = (): void => {
    const svg = toSVG(title, unseen ? [note, unseen] : [note], picture(figure, whole(figure)));
    download(`gridhop-${measure.name}${ending}.svg`, svg, "image/svg+xml");
  };
  return (
    <figure class="card">
      <figcaption>
        <span>
          <strong>{title}</strong>
          <small>{note}</small>
          {unseen && <small>{unseen}</small>}
        </span>
        <button type="button" class="link" aria-label={`Export SVG of ${title}`} onClick={save}>
          Export SVG
        </button>
      </figcaption>
      <SizedChart label={title} options={picture(figure, shown, onSelect)} />
      {children}
    </figure>
  );
}
