"""Hands as children's are. Whatever they do on the way, they end up doing what was meant."""

from collections.abc import Sequence

from controller.referee.observation import Piece
from controller.simulation.players.hands import Carry, Hands
from controller.simulation.players.plans import CarryPlanner
from controller.table.commands import TAKE_BACK


class ClumsyHands(Hands):
    hurries = True

    def sometimes(self, chance: float) -> bool:
        return self._random.random() < chance

    def carry(self, carry: Carry) -> None:
        piece, source = carry.piece, self.harness.pieces[carry.piece]
        self.lift(piece)
        self.pause(self._random.uniform(0.0, 0.8))
        if self.match.pending.deadline is None:
            with self._trace.aside():
                self._dawdle(piece, source, carry.target)
        self.put(*carry)

    def _dawdle(self, piece: Piece, source: str | None, target: str | None) -> None:
        if self.sometimes(0.02):
            self.pause(60)
        # A rest on a reader changes a tapped walk, and only a reader could change it back.
        if self.sometimes(0.25) and target not in self.match.blind:
            for _ in range(self._random.randint(1, 3)):
                if (source := self._beside(source)) not in (None, target):
                    self._touch(piece, source, self._random.uniform(0.05, 1.2))
        if self.sometimes(0.15):
            self._touch(piece, target, self._random.uniform(0.02, 0.12))
            self.pause(self._random.uniform(0.1, 0.8))

    def _touch(self, piece: Piece, place: str | None, seconds: float) -> None:
        self.put(piece, place)
        self.pause(seconds)
        self.lift(piece)

    def _beside(self, place: str | None) -> str | None:
        links = [link for link in self.harness.table.board.links if place in link]
        if not links:
            return None
        one, other = self._random.choice(links)
        return other if one == place else one

    def carry_all(self, carries: Sequence[Carry]) -> None:
        """In order, faster than a scan, the tile before the walk, or all at once."""
        apart = len({carry.piece for carry in carries}) == len(carries) > 1
        style = self._random.choice(("steady", "fast", "tile first", "at once")) if apart else ""
        if style == "at once":
            for carry in carries:
                self.lift(carry.piece)
            self.pause(self._random.uniform(0.1, 1.5))
            for carry in self._random.sample(carries, len(carries)):
                self.put(*carry)
                self.pause(self._random.uniform(0.0, 1.0))
        elif style == "fast":
            for carry in carries:
                self.lift(carry.piece)
                self.put(*carry)
                self.pause(0.05)
        else:
            swap = style == "tile first" and self._is_a_walk_and_a_take(carries)
            super().carry_all(carries[::-1] if swap else carries)

    def _is_a_walk_and_a_take(self, carries: Sequence[Carry]) -> bool:
        """A push from room to room is left in its order, since it may bar the walk."""
        walk, *rest = carries
        is_take = all(self._beside(carry.target) is None for carry in rest)
        return walk.piece.kind in self.match.game.setup.seats and is_take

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
            Hands.carry_all(self, carries)
            self.pause(self._random.uniform(0.2, 4))
            Hands.carry_all(self, back[::-1])
            self._await_answer()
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
        if target := self._beside(self.harness.pieces[figurine]):
            self._laid_aside.add(figurine)
            self.carry(Carry(figurine, target))
            self._await_answer()

    def _knock_over(self) -> None:
        figurine = Piece(self._random.choice(self.match.game.setup.seats))
        place = self.harness.pieces[figurine]
        self.lift(figurine)
        self.pause(self._random.uniform(0.2, 3))
        self.put(figurine, place)
        self._await_answer()

    def _sweep(self) -> None:
        middle = self._random.uniform(0.3, 0.7)
        half = {p.id for p in self.harness.table.board.places if p.x < middle and not p.drop}
        observation = self.harness.table.observation
        for piece, place in self.harness.pieces.items():
            if place in half and observation and piece in observation.pieces:
                self._laid_aside.add(piece)
                self.lift(piece)
                self.put(piece, None)
        self._await_answer()
