"""Tags the pieces a kind at a time: whatever new tag is laid on one reader is of that kind."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from controller.referee.observation import Piece
from controller.rules.errors import Refused
from controller.rules.words import Text, say
from controller.tools.enrolment.progress import EnrolmentProgress
from controller.tools.enrolment.task import EnrolStep
from hardware.presence import Snapshot


class _KindInProgress(NamedTuple):
    """One kind's turn: the tags as they were `before` it, and those that have been `laid` since.

    A kind that is tagged `anew` keeps none but those, and takes them from any other kind.
    """

    kind: str
    before: Mapping[str, Piece]
    anew: bool = False
    laid: tuple[str, ...] = ()

    def pieces(self) -> dict[str, Piece]:
        """A tag that stays with its kind keeps its number, since a saved game knows it by that."""
        kept = {
            uid: piece
            for uid, piece in self.before.items()
            if not self.anew or (piece.kind == self.kind) == (uid in self.laid)
        }
        taken = set(kept.values())
        free = (Piece(self.kind, n) for n in count(1) if Piece(self.kind, n) not in taken)
        return kept | {uid: next(free) for uid in self.laid if uid not in kept}


class Tagging:
    """A `Task`, for the kinds that lack tags, or for one kind `again` and then for those.

    The reader must be bare between two kinds, so that one piece too many is not taken for the next
    kind's first. With `secret`, no tag's kind is told, since a game is waiting to go on.
    """

    def __init__(
        self,
        progress: EnrolmentProgress,
        snapshot: Snapshot,
        again: str | None = None,
        secret: bool = False,
    ) -> None:
        self._progress = progress
        self._secret = secret
        self._place, self._antenna = _workplace(progress, snapshot)
        self._snapshot = snapshot
        self._past: list[_KindInProgress] = []
        self._note: Text | None = None
        self._begin(_KindInProgress(again, progress.pieces, anew=True) if again else self._next())

    def see(self, snapshot: Snapshot) -> None:
        before, self._snapshot = self._lying(), snapshot
        if (lying := self._lying()) == before:
            return
        if not lying:
            self._clearing, self._note = False, None
        elif self._turn and not self._clearing:
            self._take(self._turn, lying)
        elif self._past and lying - before - self._progress.pieces.keys():
            self._note = say("tags.surplus", kind=self._past[-1].kind)

    def skip(self) -> None:
        if self._turn:
            self._past.append(self._turn)
            self._note = None
            self._begin(self._next())

    def undo(self) -> None:
        """Take back the kind in hand, or if none of it has been laid, the one before."""
        turns = [*self._past, self._turn] if self._turn and self._turn.laid else self._past
        if turns:
            *earlier, last = turns
            self._progress.set_pieces(last.before)
            self._past, self._note = earlier, None
            self._begin(last._replace(laid=()))

    def step(self) -> EnrolStep:
        tallies, turn = self._progress.tallies(), self._turn
        # The extra kinds would make the usual game's progress look like half a job.
        if turn and turn.kind not in self._progress.needs.extra:
            tallies = [each for each in tallies if not each.extra]
        done, total = sum(each.tagged for each in tallies), sum(each.wanted for each in tallies)
        can_undo = bool(self._past or (turn and turn.laid))
        if turn is None:
            text = say("tags.done") if done == total else say("tags.left", count=total - done)
            return EnrolStep(text, done, total, None, self._note, can_undo)
        return EnrolStep(self._request(turn), done, total, turn.kind, self._remark(turn), can_undo)

    def _request(self, turn: _KindInProgress) -> Text:
        if self._clearing:
            return say("tags.clear", kind=turn.kind, place=self._place)
        lacking = self._lacking(turn)
        key = "tags.lay" if lacking == self._progress.needs.pieces[turn.kind] else "tags.lay-more"
        return say(key, kind=turn.kind, count=lacking, place=self._place)

    def _remark(self, turn: _KindInProgress) -> Text | None:
        if self._antenna in self._snapshot.dead:
            return say("tags.silent", place=self._place)
        return self._note or (
            say("tags.extra") if turn.kind in self._progress.needs.extra else None
        )

    def _lying(self) -> set[str]:
        return {uid for uid, antenna in self._snapshot.tags.items() if antenna == self._antenna}

    def _lacking(self, turn: _KindInProgress) -> int:
        tagged = sum(piece.kind == turn.kind for piece in turn.pieces().values())
        return self._progress.needs.pieces[turn.kind] - tagged

    def _next(self) -> _KindInProgress | None:
        skipped = {turn.kind for turn in self._past if self._lacking(turn)}
        for kind, tagged, wanted, _ in self._progress.tallies():
            if tagged < wanted and kind not in skipped:
                return _KindInProgress(kind, self._progress.pieces)
        return None

    def _begin(self, turn: _KindInProgress | None) -> None:
        self._turn = turn
        self._clearing = bool(self._lying())

    def _take(self, turn: _KindInProgress, lying: set[str]) -> None:
        known = {uid: turn.before[uid].kind for uid in lying if uid in turn.before}
        new = sorted(lying - set(turn.laid) - (set() if turn.anew else known.keys()))
        if len(new) > self._lacking(turn):
            self._note = say("tags.too-many", count=len(new) - self._lacking(turn))
            return
        if new:
            turn = turn._replace(laid=(*turn.laid, *new))
            self._progress.set_pieces(turn.pieces())
            self._turn = turn
        self._note = None
        if others := sorted(set(known.values()) - {turn.kind}):
            key = "tags.moved" if turn.anew else "tags.known"
            self._note = say(f"{key}.secret") if self._secret else say(key, kind=others[0])
        if not self._lacking(turn):
            self._past.append(turn)
            self._begin(self._next())


def _workplace(progress: EnrolmentProgress, snapshot: Snapshot) -> tuple[str, str]:
    """The last common place that has a working reader, which on most boards is at their edge."""
    if not (antennas := progress.antennas()):
        raise Refused("tags", "no-wiring")
    working = [p for p in progress.needs.places if antennas.get(p.id) not in {None, *snapshot.dead}]
    if not working:
        raise Refused("tags", "no-answer")
    place = max(reversed(working), key=lambda place: not (place.seat or place.drop)).id
    return place, antennas[place]
