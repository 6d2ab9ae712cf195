"""Clumsy hands: besides their careless motions, they do things that are no move at all."""

from controller.referee.observation import Piece
from controller.simulation.players.hands import Hands
from controller.simulation.players.motions import Carry, ClumsyMotions, Motions
from controller.simulation.players.plans import CarryPlanner
from controller.table.commands import TAKE_BACK


class ClumsyHands(ClumsyMotions, Hands):
    hurries = True

    def fidget(self, planner: CarryPlanner) -> None:
        """Now and then, do something that is no move."""
        if self.sometimes(0.05):
            self._change_mind(planner)
        elif self.sometimes(0.03):
            self._play_out_of_turn()
        elif self.sometimes(0.04):
            self._knock_over()
        elif self.sometimes(0.002):
            self._sweep()

    def _change_mind(self, planner: CarryPlanner) -> None:
        if carries := planner.any_draft(self._random):
            seat, open_actions = (
                self.match.pending.turn,
                len(self.match.draft),
            )
            back = [Carry(piece, self.harness.pieces[piece]) for piece, _ in carries]
            Motions.carry_all(self, carries)
            self.pause(self._random.uniform(0.2, 4))
            Motions.carry_all(self, back[::-1])
            self.await_table()
            # Where no reader sees a tile come back, it takes a tap to say that it has.
            match = self.match
            unseen = any(to in match.blind and p.kind != seat for p, to in back)
            if unseen and len(match.draft) > open_actions:
                self._phones.tap(seat, TAKE_BACK)
            elif unseen and len(match.draft) < open_actions and self.guidance.options:
                self._phones.tap(seat, "confirm", self.guidance.options[0].id)

    def _play_out_of_turn(self) -> None:
        pending, seats = self.match.pending, self.match.game.setup.seats
        figurine = Piece(self._random.choice([seat for seat in seats if seat != pending.turn]))
        if target := self.beside(self.harness.pieces[figurine]):
            self._laid_aside.add(figurine)
            self.carry(Carry(figurine, target))
            self.await_table()

    def _knock_over(self) -> None:
        figurine = Piece(self._random.choice(self.match.game.setup.seats))
        place = self.harness.pieces[figurine]
        self.lift(figurine)
        self.pause(self._random.uniform(0.2, 3))
        self.put(figurine, place)
        self.await_table()

    def _sweep(self) -> None:
        middle = self._random.uniform(0.3, 0.7)
        half = {p.id for p in self.harness.table.board.places if p.x < middle and not p.drop}
        observation = self.harness.table.observation
        for piece, place in self.harness.pieces.items():
            if place in half and observation and piece in observation.pieces:
                self._laid_aside.add(piece)
                self.lift(piece)
                self.put(piece, None)
        self.await_table()
