// Draws the figures on the stairs. This file is served as it is, so it needs no build.
import { h, PieceGroup, useAreas } from "/static/kit.js";

/** `play` is what the game's `view` returns. */
function Pieces({ view, play, board }) {
  const areas = useAreas();
  const seats = view.players.map(({ seat }) => seat);
  return board.places.map((place, height) => {
    const here = seats.filter((_, number) => play?.heights[number] === height);
    return h(PieceGroup, { piles: here.map((id) => ({ id })), floor: areas.get(place.id) });
  });
}

export default { Pieces, emblem: "attic", footprint: () => ({ width: 150, height: 120 }) };
