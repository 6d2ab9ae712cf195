import { hasArt } from "../art";
import type { GameProps } from "../games/contract";
import { Sprite } from "../ui/Picture";
import { useSession } from "../ui/session";
import { areaOf, centre, outline } from "./geometry";

/** Any game's places and links, for one that draws no board of its own. */
export function PlainScenery({ board, view }: GameProps) {
  const { page, words } = useSession();
  const centres = new Map(board.places.map((place) => [place.id, centre(place)]));
  return (
    <g class="plain-scenery">
      {board.links.map(([one, other]) => {
        const [from, to] = [centres.get(one), centres.get(other)];
        return <line x1={from?.x} y1={from?.y} x2={to?.x} y2={to?.y} />;
      })}
      {board.places.map((place) => {
        const area = areaOf(page, board, place);
        return (
          <>
            <rect {...outline(area)} />
            {hasArt(view.game, place.id) && (
              <Sprite
                id={place.id}
                x={area.x}
                y={area.y}
                size={0.9 * Math.min(area.width, area.height)}
              />
            )}
            <text x={area.x} y={area.y + area.height / 2 + 28}>
              {words.title(place.id)}
            </text>
          </>
        );
      })}
    </g>
  );
}
