// The board without its tagged pieces. It is drawn from the data, so it fits an owner's map too.
import { useId, useMemo } from "preact/hooks";
import { type Board, type GameProps, type Place, Sprite, useSeatColour } from "hauntable/kit";
import { Garden, House, Textures } from "./Grounds";
import { footprint, scaleOf, type Spot, spotsOf } from "./geometry";
import { filesOf, type Play } from "./view";

export function Scenery(scene: GameProps<Play>) {
  const { board, data, play, view } = scene;
  const prefix = `spok${useId()}`;
  const spots = useMemo(() => spotsOf(board), [board]);
  const printed = useMemo(() => {
    const { rooms = [], scenery = [] } = filesOf(scene).map ?? {};
    return (
      <>
        <Textures prefix={prefix} />
        <Garden prefix={prefix} scenery={scenery} />
        <House prefix={prefix} rooms={rooms} />
        <Paths board={board} spots={spots} />
        {[...spots.values()].map((spot) => (
          <Space {...spot} />
        ))}
      </>
    );
  }, [board, data]);
  const seats = view.players.map(({ seat }) => seat);
  const hasRealBag = view.rules["bag"] === "tagged";
  const beside = board.places.filter(({ id, seat }) =>
    seat ? seats.includes(seat) : hasRealBag && !spots.has(id),
  );
  return (
    <g class="spok-scenery">
      {printed}
      {beside.map((place) => (
        <Mat place={place} board={board} />
      ))}
      {play?.blocked.map((space) => {
        const spot = spots.get(space);
        return spot && <Tripwire key={space} {...spot} />;
      })}
    </g>
  );
}

function Paths({ board, spots }: { board: Board; spots: ReadonlyMap<string, Spot> }) {
  const scale = scaleOf(board);
  const d = board.links
    .map((ends) => `M${ends.map((id) => `${spots.get(id)?.x} ${spots.get(id)?.y}`).join("L")}`)
    .join("");
  return (
    <g class="spok-paths">
      <path d={d} stroke="#120e26" stroke-opacity="0.55" stroke-width={23 * scale} />
      <path d={d} stroke="#9c8d86" stroke-width={14 * scale} />
      <path d={d} stroke="#cdbfae" stroke-width={6 * scale} stroke-dasharray={`0 ${13 * scale}`} />
    </g>
  );
}

/** Each kind has a shape of its own, and is drawn in a box from -50 to 50. */
function Space({ id, kind, x, y, radius }: Spot) {
  const number = id.split("-")[1];
  return (
    <g class={`spok-space spok-${kind}`} transform={`translate(${x} ${y}) scale(${radius / 50})`}>
      {kind === "blue" ? (
        <rect x="-39" y="-39" width="78" height="78" rx="14" transform="rotate(45)" />
      ) : (
        <circle r={kind === "help" ? 36 : 47} />
      )}
      {kind === "help" && <Sprite id="help" x={0} y={-7} size={120} />}
      {kind === "start" && <Sprite id="start" x={0} y={0} size={80} />}
      {(kind === "agda" || kind === "shed") && <Sprite id={kind} x={0} y={-8} size={135} />}
      {kind === "step" || kind === "blue" ? (
        <text>{number}</text>
      ) : (
        number && (
          <g class="spok-number" transform="translate(-44 44)">
            <circle r="19" />
            <text>{number}</text>
          </g>
        )
      )}
    </g>
  );
}

function Tripwire({ x, y, radius }: Spot) {
  return (
    <g class="spok-laid">
      <circle cx={x} cy={y} r={radius * 1.25} />
      <Sprite id="tripwire" x={x} y={y} size={radius * 2.3} />
    </g>
  );
}

function Mat({ place, board }: { place: Place; board: Board }) {
  const { width, height } = footprint(place, board);
  const [x, y] = [place.x * 1000, place.y * 1000];
  const colour = useSeatColour()(place.seat ?? "");
  return (
    <g class="spok-mat">
      <rect {...{ width, height }} x={x - width / 2} y={y - height / 2} rx="14" stroke={colour} />
      <g opacity="0.3">
        <Sprite id={place.seat ?? "help"} x={x} y={y} size={60} />
      </g>
    </g>
  );
}
