"""A finished game, told again with its secrets shown. See docs/recap.md."""

from collections.abc import Sequence

from msgspec import Struct

from controller.rules.errors import Refused
from controller.table import replay
from controller.table.journal_types import Entry, GameOpening, GameRecord
from controller.table.recap.frames import RecapFrame, frames_of, moments_of
from controller.table.recap.results import Honour, Wins, award, tally

__all__ = ["Recap", "make_recap"]


class Recap(Struct, frozen=True):
    frames: list[RecapFrame]
    honours: list[Honour]
    wins: Wins


def make_recap(
    opening: GameOpening, entries: Sequence[Entry], games: Sequence[GameRecord]
) -> Recap:
    """`games` are all that the table has played. Raises `Refused` unless this one is won."""
    game, state = replay.begin(opening)
    moments = moments_of(game, state, entries)
    if not (moments and game.pending(moments[-1].after).winner):
        raise Refused("not-over")
    hindsight = game.hindsight(moments)
    return Recap(
        frames_of(game, moments, hindsight),
        award(hindsight.contests, opening.setup.seats),
        tally(games, opening.setup.game),
    )
