import type { Area } from "../games/contract";
import { Sprite } from "../ui/Picture";
import { useSession } from "../ui/session";
import { outline } from "./geometry";

export type Areas = ReadonlyMap<string, Area>;

export function Rings(props: { areas: Areas; places: readonly (string | null)[]; class: string }) {
  return (
    <>
      {props.places.map((place) => {
        const area = place && props.areas.get(place);
        return area && <rect class={`ring ${props.class}`} {...outline(area, 4)} />;
      })}
    </>
  );
}

/** The guidance as a picture: the piece, on its way from where it lies to where it belongs. */
export function GuidanceMarks({ areas }: { areas: Areas }) {
  const { guidance, menu } = useSession().view;
  const { state, source, target, piece } = guidance;
  const [from, to] = [areas.get(source ?? ""), areas.get(target ?? "")];
  return (
    <g class={`guidance-marks ${state}`}>
      <Rings areas={areas} places={[source, ...guidance.places]} class="source" />
      <Rings areas={areas} places={[target]} class="target" />
      <Rings areas={areas} places={menu?.places ?? []} class="chosen" />
      {from && to && from !== to && <Arrow from={from} to={to} piece={piece} />}
    </g>
  );
}

function Arrow({ from, to, piece }: { from: Area; to: Area; piece: string | null }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 20;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const shape = `M20 0H${length}m-26 -20l26 20l-26 20`;
  return (
    <>
      <g class="arrow" transform={`translate(${from.x} ${from.y}) rotate(${angle})`}>
        <path class="arrow-edge" d={shape} />
        <path d={shape} />
      </g>
      {piece && <Sprite id={piece} x={(from.x + to.x) / 2} y={(from.y + to.y) / 2} size={56} />}
    </>
  );
}
