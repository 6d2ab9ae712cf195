"""Tidy hands. They carry pieces, and put the table right only as its guidance tells them."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from controller.referee.guidance import Guidance
from controller.referee.observation import Piece
from controller.rules.errors import HauntableError
from controller.rules.play import Action
from controller.simulation.chores import face_down, faces, fixes
from controller.simulation.harness import Harness
from controller.simulation.players.phones import SimulatedPhones
from controller.simulation.players.trace import Trace
from controller.table.queries import MatchInfo

PATIENCE = 8.0
"""How long a player gives the table to notice something."""
MOST_TRIES = 60
"""At one fix. After a sweep, each face-down tile may be tried in the same place."""


class Stuck(HauntableError):
    """The players cannot go on."""


class Carry(NamedTuple):
    piece: Piece
    target: str | None


class Hands:
    hurries = False
    """Whether they may move pieces faster, or in another order, than the table can follow."""

    def __init__(
        self, harness: Harness, phones: SimulatedPhones, trace: Trace, random: Random
    ) -> None:
        self.harness = harness
        self._phones = phones
        self._trace = trace
        self._random = random
        self._handled: dict[Piece, int] = {}
        self._sent: Counter[Carry] = Counter()
        self._laid_aside: set[Piece] = set()
        """Pieces that were moved with no move in mind."""

    @property
    def match(self) -> MatchInfo:
        if (match := self.harness.table.match_info()) is None:
            raise Stuck("the game is no longer on")
        return match

    @property
    def guidance(self) -> Guidance:
        return self.match.guidance

    # Moving pieces

    def lift(self, piece: Piece) -> None:
        source = self.harness.pieces[piece]
        down = source and piece in face_down(self.harness.table)
        self._trace.add("lift", piece.kind, f"{source}.stack" if down else source or "box")
        self.harness.move(piece, None)

    def put(self, piece: Piece, place: str | None) -> None:
        self._trace.add("put", piece.kind, place or "box")
        self._handled[piece] = max(self._handled.values(), default=0) + 1
        self.harness.move(piece, place)

    def pause(self, seconds: float, until: Callable[[], bool] | None = None) -> None:
        began = self.harness.now
        self.harness.wait(seconds, until)
        if waited := round((self.harness.now - began) * 1000):
            self._trace.wait(waited)

    def carry(self, carry: Carry) -> None:
        self.lift(carry.piece)
        self.pause(self._random.uniform(0.4, 1.2))
        self.put(*carry)

    def carry_all(self, carries: Sequence[Carry]) -> None:
        for carry in carries:
            self.carry(carry)
            self.pause(0.3)

    def matching(self, word: str | None, place: str | None) -> list[Piece]:
        """What a person would take `word` to mean at `place`, the piece handled last first."""
        backs = faces(self.harness.table)
        there = [piece for piece, at in self.harness.pieces.items() if at == place]
        found = [piece for piece in there if word in (None, backs.get(piece) or piece.kind)]
        return sorted(found, key=lambda piece: (-self._handled.get(piece, 0), piece))

    # Following the guidance

    def tidy(self) -> None:
        """Do as the table says, until all that is left is for a player to choose."""
        told: Counter[tuple[object, ...]] = Counter()
        while max(told.values(), default=0) < MOST_TRIES:
            told[self.guidance.piece, self.guidance.source, self.guidance.target] += 1
            if self._is_instruction(self.guidance):
                self._follow(self.guidance)
            elif not self._do_unseen_chores():
                return
        raise Stuck(f"following the guidance leads nowhere: {self.guidance}")

    def _follow(self, guidance: Guidance) -> None:
        def answered() -> bool:
            return self.guidance != guidance

        if walk := self._unseen_walk(guidance):
            self._phones.tap(walk.seat, walk.verb, *walk.args)
        elif carry := self._fix(guidance):
            self.carry(carry)
            self._laid_aside.discard(carry.piece)
            self._await_answer()
            # A face-down piece that was sent here again and again is not the one that is meant.
            self._sent[carry] += carry.piece in face_down(self.harness.table)
            if self._sent[carry] > 2:
                self._handled[carry.piece] = -1
        elif guidance.excusable and self.matching(guidance.piece, guidance.target):
            self.pause(2, answered)
            if not answered():
                self._phones.tap(self.match.pending.turn, "still-there")
        else:
            self.pause(PATIENCE, answered)

    def _unseen_walk(self, guidance: Guidance) -> Action | None:
        """The tap that says where a figurine went, if it was taken back to where no reader is."""
        match = self.match
        seat, place = match.pending.turn, self.harness.pieces[Piece(match.pending.turn)]
        lost_from_sight = guidance.piece == seat and guidance.state in ("waiting", "asking")
        if lost_from_sight and match.draft and place and place in match.blind:
            return match.draft[-1].action._replace(args=(place,))
        return None

    def _is_instruction(self, guidance: Guidance) -> bool:
        errand = guidance.state == "chore" and guidance.seat is not None
        return guidance.piece is not None and not errand

    def _fix(self, guidance: Guidance) -> Carry | None:
        word, target, pieces = guidance.piece, guidance.target, self.harness.pieces
        if guidance.source is not None:
            found = self.matching(word, guidance.source)
            if not found and guidance.source in self.match.blind:
                found = self._look_for(word, target)
        else:
            places = dict.fromkeys(pieces[piece] for piece in sorted(self._laid_aside))
            strewn = [p for place in places if place != target for p in self.matching(word, place)]
            found = [piece for piece in strewn if piece in self._laid_aside]
            found = found or self._look_for(word, target)
        return Carry(found[0], target) if found else None

    def _look_for(self, word: str | None, target: str | None) -> list[Piece]:
        """One too many of them lies somewhere, where the table cannot see it."""
        match, lying = self.match, self.harness.pieces
        wanted = Counter((demand.kind, demand.place) for demand in match.layout.demands)
        there = Counter((piece.kind, place) for piece, place in lying.items())
        if target is None:
            return []
        return [
            piece
            for place in sorted(match.blind - {target})
            for piece in self.matching(word, place)
            if there[piece.kind, place] > wanted[piece.kind, place]
            and there[piece.kind, target] < wanted[piece.kind, target]
        ]

    def _await_answer(self) -> None:
        """Wait until the table has taken in the piece that was just set down."""
        self.pause(0.8)
        self.pause(PATIENCE, self._is_caught_up)

    def _is_caught_up(self) -> bool:
        observation, pieces = self.harness.table.observation, self.harness.pieces
        if observation is None:
            return False
        last = max(self._handled, key=self._handled.__getitem__, default=None)
        placed = (
            last is None or pieces[last] not in observation.sensed or last in observation.pieces
        )
        return placed and all(pieces[piece] == place for piece, place in observation.pieces.items())

    def _do_unseen_chores(self) -> bool:
        """Where no reader is, the table only reminds, and players do as the rules say."""
        blind = self.match.blind
        carries = fixes(self.harness.table, self.harness.pieces, faults=False) if blind else []
        unseen = [Carry(*fix) for fix in carries if blind & {fix[1], self.harness.pieces[fix[0]]}]
        if self.match.layout.errands or not unseen:
            return False
        self.carry_all(unseen)
        self._await_answer()
        return True
