"""A table with no readers, on a fake clock, for tests of everything but pieces."""

from itertools import count
from random import Random

from controller.referee.observation import Observation
from controller.rules.catalogue import make_setup
from controller.rules.game import Given
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST, Command
from controller.table.core import Table
from controller.table.journal_types import GameOpening, JournalError
from controller.table.presses import REACTION_SECONDS


class FailingJournal:
    """Fails every write while `full` is set."""

    def __init__(self):
        self._journal = SqliteJournal.in_memory()
        self.full = False
        self.writes = 0

    def write(self, batch):
        if self.full:
            raise JournalError("The disk is full.")
        self.writes += 1
        self._journal.write(batch)

    def __getattr__(self, name):
        return getattr(self._journal, name)


class TableFixture:
    def __init__(self, game="finders-creepers", seed=1):
        self.journal = FailingJournal()
        self.now = 0.0
        self._game = game
        self._random = Random(seed)
        self._ids = map(str, count())
        self.restart()

    def restart(self):
        self.table = Table(self.journal, self._random, self.now, game=self._game)
        self.table.sense(Observation({}, frozenset()), self.now)

    def command(self, sender, verb, *args):
        return Command(next(self._ids), sender, verb, args, self.table.prompt(sender))

    def hand_in(self, command):
        """The reason for which the command is refused, or None."""
        self.table.command(command, self.now)
        view = self.host if command.sender == HOST else self.seat(command.sender)
        assert view.reply.id == command.id
        return view.reply.reason

    def tap(self, sender, verb, *args):
        return self.hand_in(self.command(sender, verb, *args))

    def do(self, sender, verb, *args):
        assert self.tap(sender, verb, *args) is None

    def press(self, *buttons):
        """Each press comes after time enough to see what the one before it did."""
        for button in buttons:
            self.wait(REACTION_SECONDS + 0.01)
            self.table.press(button, self.now)

    def join(self, *seats):
        for seat in seats:
            self.table.join(seat, "", f"token of {seat}", self.now)

    def begin(self, *seats):
        """Start a game, and look at the monsters."""
        self.join(*seats)
        self.do(HOST, "start")
        self.do(HOST, "confirm")
        for verb in ("ready", "seen"):
            for seat in seats:
                self.do(seat, verb)
        return self

    def stage(self, *seats, rules=None, **givens):
        """Begin from a position. A fact's dots are written as underscores."""
        facts = tuple(Given(k.replace("_", "."), tuple(v.split())) for k, v in givens.items())
        setup = make_setup(self._game, seats, None, rules or {})
        self.table.stage_position(GameOpening(setup, givens=facts), self.now)
        return self

    def wait(self, seconds):
        end = self.now + seconds
        while (wake := self.table.wake_at()) is not None and wake <= end:
            self.now = max(self.now, wake)
            self.table.tick(self.now)
        self.now = end

    @property
    def public(self):
        return self.table.public(self.now)

    @property
    def host(self):
        return self.table.host(self.now)

    def seat(self, seat):
        return self.table.seat(seat, self.now)

    @property
    def entries(self):
        return self.journal.entries(self.journal.last_game())
