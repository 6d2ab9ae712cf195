import type { Place } from "../net";

/** More than this many at a place, as in a bag, are drawn as the place itself. */
const CROWD = 12;

/** A simulated piece, as controller/pipeline pictures it. Face down, it has no `kind`. */
export interface Lying {
  handle: string;
  place: string | null;
  kind: string | null;
  back: string;
}

/** Pieces drawn as one. `handle` is that of the top one. */
export interface Stack {
  handle: string;
  id: string;
  count: number;
  faceDown: boolean;
}

/** What lies at a place, or beside the board. Like pieces are stacked if face down or in a pile. */
export function stacksAt(pieces: readonly Lying[], place: Place | null): Stack[] {
  const here = pieces.filter((piece) => piece.place === (place?.id ?? null));
  const stacks = new Map<string, Stack>();
  for (const { handle, kind, back } of here) {
    const id = kind ?? (back || "unknown");
    const key = kind && place && !place.drop ? handle : id;
    stacks.set(key, { handle, id, faceDown: !kind, count: (stacks.get(key)?.count ?? 0) + 1 });
  }
  if (place && stacks.size > CROWD) {
    const { handle } = here[here.length - 1]!;
    return [{ handle, id: place.id, faceDown: true, count: here.length }];
  }
  return [...stacks.values()];
}
