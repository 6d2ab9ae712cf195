"""How a thing is spelt in light: a colour, and a number of blinks for those who cannot tell it."""

import tomllib
from collections.abc import Mapping
from functools import cache

import msgspec

from controller.outputs.lights.patterns import BEAT, BLUE, GREEN, RED, WHITE, Look, counted
from controller.rules.catalogue import boxes

SEAT_COLOURS = ("#ff7a1a", "#ff4fa3", "#22c7ff", "#b6f23a", "#ffe23a", "#a070ff")
"""For a game that gives its seats no colours."""


class Sign(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    colour: str
    blinks: int

    @property
    def look(self) -> Look:
        return Look(self.colour, counted(self.blinks))

    @property
    def seconds(self) -> float:
        return 2 * BEAT * self.blinks


Signs = Mapping[str, Sign]

COMMON: Signs = {
    **{str(pips): Sign(WHITE, pips) for pips in range(1, 7)},
    **dict.fromkeys(("start", "resume", "rematch"), Sign(GREEN, 1)),
    **dict.fromkeys(("game", "lobby"), Sign(BLUE, 2)),
    "abandon": Sign(RED, 3),
}


@cache
def signs(game: str) -> Signs:
    """The common signs, one for each seat, and the game's own from its `art/signs.toml`."""
    found = dict(COMMON)
    if box := boxes().get(game):
        for index, (seat, colour) in enumerate(zip(box.seats, SEAT_COLOURS, strict=False)):
            found[seat] = Sign(colour, index + 1)
        file = box.folder / "art" / "signs.toml"
        if file.exists():
            found |= msgspec.convert(tomllib.loads(file.read_text("utf-8")), dict[str, Sign])
    return found


def seat_colour(known: Signs, seat: str | None) -> str:
    return known[seat].colour if seat is not None and seat in known else WHITE
