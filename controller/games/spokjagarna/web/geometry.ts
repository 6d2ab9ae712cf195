// Where things are on the board, and how large.
import type { Area, Board, Place, Size } from "hauntable/kit";

/** The map's square within the table. The clue boards lie in the strip below it. */
export const MAP = { left: 60, top: 0, side: 880 };

export interface Spot {
  id: string;
  kind: string;
  x: number;
  y: number;
  radius: number;
}

const RADII: Record<string, number> = {
  step: 20,
  blue: 25,
  help: 30,
  clue: 31,
  start: 34,
  shed: 40,
  agda: 40,
};
const BESIDE: Record<string, Size> = {
  board: { width: 128, height: 92 },
  bag: { width: 70, height: 92 },
  used: { width: 70, height: 92 },
};
const SMALLEST = 0.25;

const scales = new WeakMap<Board, number>();

/** The largest scale, up to 1, at which no two spaces touch. */
export function scaleOf(board: Board): number {
  let scale = scales.get(board);
  if (scale === undefined) {
    const spaces = board.places.filter(({ kind }) => kind in RADII);
    const room = (one: Place, other: Place) =>
      (1000 * Math.hypot(one.x - other.x, one.y - other.y)) /
      (RADII[one.kind]! + RADII[other.kind]!);
    const least = spaces.map((one, index) =>
      Math.min(...spaces.slice(index + 1).map((other) => room(one, other))),
    );
    scale = Math.max(SMALLEST, Math.min(1, ...least));
    scales.set(board, scale);
  }
  return scale;
}

export function footprint({ kind }: Place, board: Board): Size {
  const side = 2 * (RADII[kind] ?? 0) * scaleOf(board);
  return BESIDE[kind] ?? { width: side, height: side };
}

/** Pieces that share a space spill over its edge, rather than shrink out of sight. */
export function floor(place: Place, board: Board): Area {
  const scale = scaleOf(board);
  const room = { width: 116 * scale, height: (place.kind === "shed" ? 110 : 68) * scale };
  return { x: place.x * 1000, y: place.y * 1000, ...(BESIDE[place.kind] ?? room) };
}

/** The spaces of the map, by id. */
export function spotsOf(board: Board): Map<string, Spot> {
  const scale = scaleOf(board);
  return new Map(
    board.places.flatMap(({ id, kind, x, y }) => {
      const radius = RADII[kind];
      return radius ? [[id, { id, kind, x: x * 1000, y: y * 1000, radius: radius * scale }]] : [];
    }),
  );
}

/** Whether zooming in on these spaces would show them any larger. */
export function isCompact(board: Board, spaces: readonly string[]): boolean {
  const places = board.places.filter(({ id }) => spaces.includes(id));
  const span = (values: number[]) => Math.max(...values) - Math.min(...values);
  return Math.max(span(places.map(({ x }) => x)), span(places.map(({ y }) => y))) < 0.62;
}

/** A shortest way between two spaces, both included, that crosses no tripwire. */
export function route(board: Board, from: string, to: string, blocked: readonly string[]) {
  const ways = new Map([[from, [from]]]);
  for (const [space, way] of ways) {
    for (const [one, other] of board.links) {
      const next = one === space ? other : other === space ? one : null;
      if (next && !ways.has(next) && !blocked.includes(next)) ways.set(next, [...way, next]);
    }
  }
  return ways.get(to) ?? [];
}
