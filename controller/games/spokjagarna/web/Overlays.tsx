// What a seat's own phone draws over the map.
import { useId } from "preact/hooks";
import { type SeatProps, Sprite, useWords } from "hauntable/kit";
import { MAP, spotsOf } from "./geometry";
import type { Play } from "./view";

type Props = SeatProps<Play, Play>;

/** Darkens all but `spaces`, as if a torch were shone on them. */
export function Spotlight({ board, spaces }: Props & { spaces: readonly string[] }) {
  const id = `spok${useId()}`;
  const spots = spotsOf(board);
  const map = { x: MAP.left, y: MAP.top, width: MAP.side, height: MAP.side, rx: 36 };
  return (
    <>
      <mask id={id}>
        <rect {...map} fill="white" />
        {spaces.map((space) => {
          const { x, y, radius } = spots.get(space)!;
          return <circle cx={x} cy={y} r={radius * 2.3} />;
        })}
      </mask>
      <rect class="spok-veil" {...map} mask={`url(#${id})`} />
    </>
  );
}

/** What this seat has seen, under the house rule for small children. */
export function Remembered({ board, mine }: Props) {
  const { title } = useWords();
  const spots = spotsOf(board);
  return (
    <>
      {mine.seen.map(([circle, kind]) => {
        const { x, y, radius } = spots.get(circle)!;
        return (
          <g class="spok-remembered" role="img" aria-label={`${title(kind)}: ${title(circle)}`}>
            <circle cx={x + radius * 0.5} cy={y + radius * 0.5} r={radius * 0.9} />
            <Sprite id={kind} x={x + radius * 0.5} y={y + radius * 0.5} size={radius * 1.5} />
          </g>
        );
      })}
    </>
  );
}

export function Trail({ board, seat, spaces }: Props & { spaces: readonly string[] }) {
  const spots = spotsOf(board);
  const way = spaces.map((space) => spots.get(space)!);
  const end = way[way.length - 1];
  return (
    <g class="spok-trail">
      <polyline points={way.map(({ x, y }) => `${x},${y}`).join(" ")} />
      {end && <Sprite id={seat} x={end.x} y={end.y - 8} size={58} />}
    </g>
  );
}
