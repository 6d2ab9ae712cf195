// The tokens and figures, where the rules have them.
import { type GameProps, PieceGroup, Sprite, useSeatColour } from "hauntable/kit";
import { floor, scaleOf, spotsOf } from "./geometry";
import { type Hunter, type Play, tally } from "./view";

const FIGURE = 70;

export function Pieces({ board, play, view }: GameProps<Play>) {
  if (!play) return null;
  const spots = spotsOf(board);
  const scale = scaleOf(board);
  const shed = spots.get("shed");
  return (
    <>
      {play.tokens.map((circle) => {
        const { x, y, radius } = spots.get(circle)!;
        return <Sprite key={circle} id="face-down-token" x={x} y={y} size={radius * 2.05} />;
      })}
      {shed && (
        <PieceGroup
          piles={[...new Set(play.shed)].map((id) => ({ id, count: tally(play.shed, id) }))}
          floor={{ x: shed.x, y: shed.y + shed.radius * 0.9, width: 130 * scale, height: 44 }}
        />
      )}
      {board.places.map((place) => {
        const clues = play.hunters.find(({ seat }) => seat === place.seat)?.clues ?? [];
        return <PieceGroup piles={clues.map((id) => ({ id }))} floor={floor(place, board)} />;
      })}
      {play.hunters.map((hunter) => {
        const spot = spots.get(hunter.at);
        if (!spot) return null;
        const crowd = play.hunters.filter(({ at }) => at === hunter.at);
        const angle = Math.PI * (1 + (2 * crowd.indexOf(hunter)) / crowd.length);
        const apart = crowd.length > 1 ? (14 + 3 * crowd.length) * scale : 0;
        // A figure stands a little behind a token and in front of Agda, so that both can be seen.
        const back =
          (play.tokens.includes(hunter.at) ? 26 : hunter.at === "agda" ? -48 : 0) * scale;
        return (
          <Figure
            key={hunter.seat}
            hunter={hunter}
            x={spot.x + apart * Math.cos(angle)}
            y={spot.y + apart * Math.sin(angle) - back}
            size={FIGURE * scale * (crowd.length > 1 ? 0.8 : 1)}
            isMoving={hunter.seat === view.turn}
          />
        );
      })}
    </>
  );
}

function Figure(props: { hunter: Hunter; x: number; y: number; size: number; isMoving: boolean }) {
  const { hunter, x, y, size, isMoving } = props;
  const colour = useSeatColour()(hunter.seat);
  return (
    <g
      class="spok-figure"
      data-figure={hunter.seat}
      data-at={hunter.at}
      style={{ transform: `translate(${x}px, ${y}px)` }}
    >
      {isMoving && <circle class="spok-halo" r={size * 0.8} fill={colour} />}
      <circle class="spok-shadow" r={size / 2 + 8} />
      <circle class="spok-base" r={size / 2} stroke={colour} />
      <Sprite id={hunter.seat} x={0} y={0} size={size * 0.95} />
      {hunter.vacuum && <Sprite id="vacuum" x={size * 0.42} y={-size * 0.3} size={size * 0.7} />}
    </g>
  );
}
