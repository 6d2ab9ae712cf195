// The game's own board and pieces, with the secrets drawn over them.
import { useId } from "preact/hooks";
import { BoardView, useAreas } from "../board/BoardView";
import { areaOf, floorOf, outline, type Point, TABLE_SIZE } from "../board/geometry";
import { Rings } from "../board/Marks";
import type { Area } from "../games/contract";
import { Sprite } from "../ui/Picture";
import { useSession } from "../ui/session";
import type { Frame, Secret } from "./recap";

export function UncoveredBoard({ frame, hurrying }: { frame: Frame; hurrying: boolean }) {
  const { page, scene } = useSession();
  const { board } = scene;
  const areas = useAreas();
  const placesOf = (told: readonly { places?: string[] }[]) =>
    hurrying ? [] : told.flatMap(({ places = [] }) => places);
  const remarked = placesOf(frame.remarks);
  const acted = placesOf(frame.events);
  const lit = frame.highlight && frame.turn ? [...acted, ...remarked] : [];
  const box = page.frame?.(board) ?? [0, 0, TABLE_SIZE, TABLE_SIZE];
  const [x, y, width, height] = box;
  // The quarry is drawn last, and keeps its element when it moves, so that it glides there.
  const secrets = [...frame.secrets].sort((a, b) => Number(!!a.quarry) - Number(!!b.quarry));
  return (
    <BoardView bare>
      <svg {...{ x, y, width, height }} viewBox={box.join(" ")} aria-hidden="true">
        <Rings areas={areas} places={acted} class="turn" />
        <Rings areas={areas} places={remarked} class="look" />
        {page.Pieces && <page.Pieces {...scene} />}
        {secrets.map((secret) => {
          const place = board.places.find(({ id }) => id === secret.place);
          if (!place) return null;
          const { thing, quarry } = secret;
          const spot = spotOf(secret, areaOf(page, board, place), floorOf(page, board, place));
          return (
            <g
              key={quarry ? thing : `${place.id} ${thing}`}
              class={quarry ? "recap-secret quarry" : "recap-secret"}
              data-secret={thing}
              data-at={place.id}
              data-remarked={remarked.includes(place.id)}
              style={{ transform: `translate(${spot.x}px, ${spot.y}px)` }}
            >
              <g>
                {quarry && <circle class="recap-aura" r={spot.size * 0.64} />}
                <circle r={spot.size / 2} />
                <Sprite id={thing} x={0} y={0} size={spot.size * (quarry ? 0.98 : 0.72)} />
              </g>
            </g>
          );
        })}
        <Spotlight on={lit.flatMap((place) => areas.get(place) ?? [])} />
      </svg>
    </BoardView>
  );
}

/** Dims all but these areas, so that one glance finds them on a small screen. */
function Spotlight({ on }: { on: readonly Area[] }) {
  const mask = useId();
  const whole = { width: TABLE_SIZE, height: TABLE_SIZE };
  return (
    <>
      <mask id={mask}>
        <rect {...whole} fill="white" />
        {on.map((area) => (
          <rect {...outline(area, Math.max(20, 80 - area.width / 2))} fill="black" />
        ))}
      </mask>
      <rect class="recap-dusk" {...whole} mask={`url(#${mask})`} opacity={on.length ? 0.55 : 0} />
    </>
  );
}

/** Beside the pieces in a place that has room for it, and otherwise where its token lies. */
function spotOf({ quarry, met }: Secret, area: Area, floor: Area): Point & { size: number } {
  const left = area.x - area.width / 2;
  const margin = floor.x - floor.width / 2 - left;
  if (margin > area.width / 4) {
    return quarry
      ? { x: left + margin * 0.5, y: area.y + area.height * 0.2, size: margin * 1.25 }
      : { x: left + margin * 0.12, y: area.y - area.height * 0.16, size: margin * 0.6 };
  }
  const size = Math.min(area.width, area.height) * (quarry ? 1.4 : 1.04);
  // A figure stands just behind its token, and must still be seen.
  return { x: area.x, y: area.y + (met ? size * (quarry ? 0.36 : 0.2) : 0), size };
}
