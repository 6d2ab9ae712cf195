"""Games played to the end straight on the rules, and journals that hold them."""

from random import Random

from msgspec import json

from benchmarks.bots import Playout
from controller.rules.catalogue import box, make_setup
from controller.rules.hindsight import Moment
from controller.rules.play import TABLE, Action
from controller.table.journal_types import Entry, GameOpening, JournalWrite
from controller.table.lobby import Lobby
from controller.table.match import MatchCheckpoint
from controller.table.session import CHECKPOINT_FORMAT, Checkpoint
from controller.table.views import Player


class Recorded(Playout):
    """`levels` are in turn order, and `names` go to the first seats."""

    def __init__(self, game, levels=(2, 1), seed=1, names=(), variant=None):
        setup = make_setup(game, box(game).seats[: len(levels)], variant)
        super().__init__(box(game).open(setup), levels, Random(seed))
        self.opening = GameOpening(setup, dict(zip(setup.seats, names, strict=False)))
        self.entries = []
        result = self.play()
        self.winner = setup.seats[result.winner]
        self.entries.append(Entry("end", result.turns, self.winner, "won"))

    def _take(self, action):
        turn = self._game.pending(self._state).turn_number
        super()._take(action)
        self.entries.append(Entry("action", turn, *action, by="tap" if action.seat else "chance"))

    def keep(self, journal, upto=None):
        """Makes it the game on the table, with the first `upto` of its entries."""
        setup, names = self.opening.setup, self.opening.names
        players = tuple(Player(seat, names.get(seat, ""), "shared") for seat in setup.seats)
        number = journal.last_game() + 1
        checkpoint = Checkpoint(
            CHECKPOINT_FORMAT,
            Lobby(setup.game, setup.variant, {}, players),
            number,
            MatchCheckpoint(),
        )
        journal.write(
            JournalWrite(number, self.opening, self.entries[:upto], json.encode(checkpoint))
        )


def moments(game, state, *lines):
    """From a position. A line is `SEAT VERB ARG...`."""
    found = [Moment(state, Action(TABLE, "begin"), state)]
    for seat, verb, *args in map(str.split, lines):
        action = Action(TABLE if seat == "table" else seat, verb, tuple(args))
        found.append(Moment(found[-1].after, action, *game.apply(found[-1].after, action)))
    return found
