"""All that the referee has found in one snapshot, and whom it holds up."""

from typing import Any, NamedTuple

from controller.referee.diff import BoardDiff
from controller.referee.observation import Piece
from controller.referee.search import Explanation, Verdict, landings
from controller.referee.slots import follow
from controller.rules.errors import Refused
from controller.rules.game import Game
from controller.rules.pieces import Layout
from controller.rules.play import Action, Pending, Weight


class Assessment(NamedTuple):
    """`seen` pieces are under a reader, and `recent` ones moved last."""

    game: Game[Any]
    state: Any
    pending: Pending
    layout: Layout
    diff: BoardDiff
    verdict: Verdict
    seen: frozenset[Piece]
    recent: frozenset[Piece]

    @property
    def best(self) -> Explanation:
        return self.verdict.best

    @property
    def questions(self) -> tuple[Explanation, ...]:
        """What can be asked now. A yes would guess where a player's lifted piece is going."""
        return tuple(each for each in self.verdict.questions if not self._is_early(each))

    def _is_early(self, question: Explanation) -> bool:
        action = question.readings[0].actions[-1]
        guarded = self.game.weight(action) is Weight.GUARDED
        return guarded and any(self.owns(action.seat, s.slot) for s in question.lifted)

    def owns(self, seat: str, index: int) -> bool:
        """Whether a slot that is out of place is `seat`'s to put right before playing on."""
        slot = self.diff.slots[index]
        if slot.kind in self.game.setup.seats:
            return slot.kind == seat
        ends = (slot.expected, slot.accepted)
        if owners := {p.seat for p in self.game.board.places if p.seat and p.id in ends}:
            return seat in owners
        if index in self.diff.chores:
            return slot.last_place is None or slot.since == self.pending.turn_number
        # A face-down piece far from the player is more likely misread than lifted.
        return not slot.back or slot.expected == self._stands(seat)

    def holds_up(self, seat: str) -> bool:
        """Whether the table must be put right before `seat` plays on."""
        return bool(self._obstacles(seat)) or self._has_errand(seat)

    def guard(self, action: Action) -> None:
        """Refuse an action while its player is held up, unless it explains why."""
        if not self.holds_up(action.seat):
            return
        try:
            after = self.game.apply(self.state, action).state
        except Refused:
            # The rules' own reason helps more, unless it is about a position that is not there.
            if action.seat != self.pending.turn or self.best.half or self.verdict.questions:
                raise
            raise Refused("table-not-ready") from None
        slots, spots = self.diff.slots, self.diff.spots
        moved = zip(slots, follow(slots, spots, self.game.layout(after).demands, 0), strict=False)
        explained = {
            index
            for index, (old, new) in enumerate(moved)
            if new.expected == spots[index]
            or (spots[index] is None and new.expected != old.expected)
        }
        if self._has_errand(action.seat) or self._obstacles(action.seat) - explained:
            raise Refused("table-not-ready")

    def likely(self) -> tuple[set[str], set[Piece]]:
        """The places where a piece may land next, and the pieces that are likely to move."""
        turn, slots = self.pending.turn, self.diff.slots
        places = landings(self.game, self.state, turn)
        if stands := self._stands(turn):
            places.add(stands)
        return places, {
            s.piece for s in slots if s.piece and (s.kind == turn or s.expected != s.accepted)
        }

    def _stands(self, seat: str) -> str | None:
        return next((slot.expected for slot in self.diff.slots if slot.kind == seat), None)

    def _has_errand(self, seat: str) -> bool:
        return any(errand.seat == seat for errand in self.layout.errands)

    def _obstacles(self, seat: str) -> set[int]:
        shifts = self.diff.shifts
        asked = [shift for each in self.verdict.questions for shift in each.readings[0].shifts]
        anyones = [*(shift for shift in shifts if shift.target), *self.best.faults, *asked]
        astray = [*self.diff.chores, *(shift.slot for shift in shifts if not shift.target)]
        return {shift.slot for shift in anyones} | {i for i in astray if self.owns(seat, i)}
