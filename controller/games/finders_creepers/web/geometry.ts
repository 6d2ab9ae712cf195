// The floor plan: how large each place is drawn, for any owner's map.
import { type Area, type Board, centre, type Place, type Size } from "hauntable/kit";

const ROOM: Size = { width: 208, height: 168 };
/** The least wall between two rooms of full size, with room for a doorway to show. */
const WALL = 32;
const OTHERS: Record<string, Size> = {
  gate: { width: 300, height: 112 },
  tray: { width: 232, height: 92 },
};
const PILE: Size = { width: 216, height: 74 };

const scales = new WeakMap<Board, number>();

export const roomsOf = (board: Board) => board.places.filter(({ kind }) => kind === "room");

/** The largest scale, up to 1, at which no room touches another, or the gate. */
function scaleOf(board: Board): number {
  let scale = scales.get(board);
  if (scale === undefined) {
    const centres = roomsOf(board).map(centre);
    const gaps = centres.flatMap((one, index) =>
      centres
        .slice(index + 1)
        .map((other) =>
          Math.max(
            Math.abs(one.x - other.x) / (ROOM.width + WALL),
            Math.abs(one.y - other.y) / (ROOM.height + WALL),
          ),
        ),
    );
    const gate = centre(board.places.find(({ kind }) => kind === "gate")!);
    const { width, height } = OTHERS["gate"]!;
    const toGate = centres.map(({ x, y }) =>
      Math.max(
        Math.abs(x - gate.x) / ((ROOM.width + width) / 2),
        Math.abs(y - gate.y) / ((ROOM.height + height) / 2),
      ),
    );
    const toEdge = Math.min(gate.x, 1000 - gate.x) / (width / 2);
    scale = Math.max(0.35, Math.min(1, toEdge, ...gaps, ...toGate));
    scales.set(board, scale);
  }
  return scale;
}

export function footprint(place: Place, board: Board): Size {
  const { width, height } = place.kind === "room" ? ROOM : (OTHERS[place.kind] ?? PILE);
  const scale = place.kind === "room" || place.kind === "gate" ? scaleOf(board) : 1;
  return { width: width * scale, height: height * scale };
}

export function areaOf(place: Place, board: Board): Area {
  return { ...centre(place), ...footprint(place, board) };
}

/** Pieces stand to the right of a place's picture, and below a room's name. */
export function floor(place: Place, board: Board): Area {
  const { x, y, width, height } = areaOf(place, board);
  const left = width * (place.kind === "room" || place.kind === "gate" ? 0.35 : 0.24);
  const top = place.kind === "room" ? height * 0.22 : 0;
  return { x: x + left / 2 - 2, y: y + top / 2, width: width - left - 6, height: height - top - 8 };
}
