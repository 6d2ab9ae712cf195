"""Computer players at a real `Table`, with hands that need no bridge, so that games come cheap."""

from itertools import count
from random import Random

from controller.referee.observation import Observation, Piece
from controller.rules.catalogue import box
from controller.simulation.chores import fixes
from controller.table.commands import HOST, Command
from controller.table.core import Table


class Players:
    """Carries on from wherever `journal` left off, game after game."""

    def __init__(self, journal, game, seed, seats=3, lobby=()):
        """`lobby` is what the host orders before each game."""
        self.now = 0.0
        self._random = Random(seed)
        self.table = Table(journal, Random(seed), self.now, game=game)
        self._seats = box(game).seats[:seats]
        self._lobby = lobby
        self._ids = (f"{seed}-{number}" for number in count())
        match = self.table.match_info()
        slots = match.pieces.slots if match else ()
        self._lying = {slot.piece: slot.expected for slot in slots if slot.piece}
        for slot in (slot for slot in slots if not slot.piece):
            pieces = (Piece(slot.kind, number) for number in count(1))
            self._lying[next(p for p in pieces if p not in self._lying)] = slot.expected

    def step(self):
        """Do one thing, and return what the table then announces."""
        table = self.table
        if self._is_held():
            self._wait()
        elif table.stage == "lobby":
            self._sit_down()
        elif table.stage == "over":
            self.order("lobby")
        elif table.stage == "dealing":
            self._deal()
        else:
            self._play()
        return table.drain()

    def until(self, stage):
        while self.table.stage != stage:
            self.step()

    def order(self, *words):
        self.table.command(Command(next(self._ids), HOST, words[0], words[1:]), self.now)

    def _is_held(self):
        return self.table.public(self.now).hold is not None

    def _sit_down(self):
        seated = [player.seat for player in self.table.public(self.now).players]
        if free := [seat for seat in self._seats if seat not in seated]:
            self.order("add", free[0], "bot", "3")
            return
        self._lying = {}
        self._show()
        for line in (*self._lobby, "start"):
            self.order(*line.split())

    def _deal(self):
        numbers = {kind: count(1) for kind in self.table.board.pieces}
        dealt = self.table.game.deal(self._random).items()
        self._lying = {Piece(k, next(numbers[k])): place for place, kinds in dealt for k in kinds}
        self._show()
        if self.table.stage == "dealing":
            self.order("confirm")

    def _play(self):
        self._show()
        if self._is_held():
            return
        if carries := fixes(self.table, self._lying):
            self._lying |= dict(carries)
            self._show()
        else:
            self._wait()
            # A race is run in one step, since each restart would count down to it again.
            while self.table.public(self.now).race and not self._is_held():
                self._wait()

    def _show(self):
        sensed = frozenset(self.table.board.tables["full"])
        seen = {piece: place for piece, place in self._lying.items() if place in sensed}
        self.table.sense(Observation(seen, sensed), self.now)

    def _wait(self):
        wake = self.table.wake_at()
        assert wake is not None, self.table.public(self.now).guidance
        self.now = max(self.now, wake)
        self.table.tick(self.now)
