"""What the referee believes about where each piece is.

The tracker holds the slots and the latest observation. It also remembers three kinds of piece
that no reader sees now: those read while a stack was fanned out during the deal, those pushed from
a drop onto its pile, and, under spot coverage, any but a figurine that has slid off its mark.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping

from msgspec import Struct

from controller.referee.diff import BoardDiff, SensedBoard, diff_board
from controller.referee.observation import Observation, Piece
from controller.referee.slots import GUIDE_HOME, OUT_OF_SIGHT, Slot, Slots, follow
from controller.rules.errors import Refused
from controller.rules.pieces import Board, Dealt, Layout


class TrackerCheckpoint(Struct, frozen=True):
    """`remembered` pieces are out of sight, but count as lying where they were last read."""

    slots: Slots = ()
    remembered: tuple[tuple[Piece, str], ...] = ()
    whole: bool = True


class PieceTracker:
    def __init__(
        self, board: Board, figurines: Collection[str], checkpoint: TrackerCheckpoint
    ) -> None:
        self._figurines = frozenset(figurines)
        self.slots = checkpoint.slots
        self.recent: frozenset[Piece] = frozenset()
        """The pieces that moved last."""
        self._remembered = dict(checkpoint.remembered)
        self._whole = checkpoint.whole
        self._places = frozenset(place.id for place in board.places)
        self._drops = frozenset(place.id for place in board.places if place.drop)
        self._owned = frozenset(place.id for place in board.places if place.seat)
        self._ignored: frozenset[str] = frozenset()
        self._handled: frozenset[str] = frozenset()
        self._observation = Observation({}, frozenset(), dead=self._places)

    def checkpoint(self) -> TrackerCheckpoint:
        return TrackerCheckpoint(self.slots, tuple(sorted(self._remembered.items())), self._whole)

    @property
    def blind(self) -> frozenset[str]:
        return self._places - self._observation.sensed

    @property
    def sensed_board(self) -> SensedBoard:
        observation = self._observation
        lying = {**self._remembered, **observation.pieces}
        board = SensedBoard(
            lying, self.blind, observation.dead, self._drops, self._ignored, self._whole
        )
        if not observation.spot_coverage:
            return board
        unread = (p for p, place in self._remembered.items() if place not in self._drops)
        off_mark = frozenset(unread).difference(observation.pieces)
        return board._replace(must_be_read=self._figurines, off_mark=off_mark)

    @property
    def marked(self) -> frozenset[str]:
        """The places where a piece must be put on the mark to be read."""
        return self._observation.sensed if self._observation.spot_coverage else frozenset()

    def spots(self) -> list[str | None]:
        return list(map(self.sensed_board.spot, self.slots))

    # What the readers say

    def see(self, observation: Observation, quotas: Mapping[str, int] | None = None) -> None:
        """`quotas` are given while the pieces are being dealt."""
        before, self._observation = self._observation.pieces, observation
        if moved := {piece for piece, _ in before.items() ^ observation.pieces.items()}:
            self.recent = frozenset(moved)
        if quotas is not None:
            self._remembered = _remember_deal(self._remembered, observation.pieces, quotas)
        else:
            lying = {**self._remembered, **observation.pieces}.items()
            self._remembered = {p: place for p, place in lying if self._stays_when_unread(p, place)}

    def _stays_when_unread(self, piece: Piece, place: str) -> bool:
        if place in self._drops:
            return True
        if not self._observation.spot_coverage or piece.kind in self._figurines:
            return False
        # A piece that is not in play is asked to be taken away, and nothing will see it arrive.
        return piece in self._observation.pieces or any(s.piece == piece for s in self.slots)

    def diff(self) -> BoardDiff:
        if self._observation.spot_coverage:
            self._interchange_unread()
        # Nobody will see a piece arrive at a blind place, so take it to have left its pile.
        for slot in self.slots if self._remembered else ():
            if slot.piece and slot.expected not in self._observation.sensed:
                self._remembered.pop(slot.piece, None)
        found = diff_board(self.slots, self.sensed_board)
        self.slots = found.slots
        return found

    def _interchange_unread(self) -> None:
        """Let a face-up piece that is unread stand in for one that is wanted at a blind place.

        Hands take any of the like pieces that lie together, and no reader will see it arrive.
        """
        read, slots = self._observation.pieces, list(self.slots)
        for index, slot in enumerate(self.slots):
            place = read.get(slot.piece) if slot.piece else None
            if slot.back or place is None or slot.expected in self._observation.sensed:
                continue
            if slot.accepted != place:
                continue  # It is no chore: a hand has brought it here.
            for number, other in enumerate(slots):
                is_alike = (other.kind, other.back, other.expected) == (slot.kind, "", place)
                if is_alike and other.piece in self._remembered and other.piece not in read:
                    slots[index] = slot._replace(piece=other.piece)
                    slots[number] = other._replace(piece=slot.piece)
                    break
        self.slots = tuple(slots)

    def dealt(self, vouched: bool) -> Dealt:
        kinds = defaultdict(list)
        for piece, place in sorted(self._remembered.items()):
            kinds[place].append(piece.kind)
        return Dealt({place: tuple(each) for place, each in kinds.items()}, self.blind, vouched)

    def keep_deal(self, vouched: bool) -> None:
        """Tie the slots to the pieces as dealt. Those that read only while fanned are excused."""
        self._whole = not vouched
        self.slots = tuple(
            slot if slot.piece in self._observation.pieces else slot._replace(excused=True)
            for slot in diff_board(self.slots, self.sensed_board).slots
        )
        self.see(self._observation)

    # What the rules and the players say

    def follow(self, layout: Layout, turn_number: int) -> None:
        """Take up a new layout. Each piece that it moves becomes a chore."""
        self._ignored = layout.ignored
        # If the rules take a piece from a pile, it is not one that a reader still sees on the drop.
        dropped = {
            piece for piece, place in self._observation.pieces.items() if place in self._drops
        }
        handled, self._handled = self._handled, frozenset()
        slots = follow(self.slots, self.spots(), layout.demands, turn_number, dropped, handled)
        self.slots = tuple(self._by_way_of_the_spares(slot, slots) for slot in slots)

    def _by_way_of_the_spares(self, slot: Slot, slots: Slots) -> Slot:
        """One step can send a piece to the spares, which have no reader, and bring one back.

        The chore then starts from the spares, and is not about a piece that has gone missing.
        """
        if slot.accepted != OUT_OF_SIGHT or slot.back or slot.expected in self.blind:
            return slot
        spares = self.blind - self._owned
        alike = (s.expected for s in slots if s.kind == slot.kind and s.expected in spares)
        return slot._replace(accepted=next(alike, OUT_OF_SIGHT))

    def accept(self, landed: Mapping[int, str | None]) -> None:
        """These slots' pieces have been accounted for where they lie, or out of sight."""
        self.slots = tuple(
            slot._replace(accepted=landed[index] or OUT_OF_SIGHT) if index in landed else slot
            for index, slot in enumerate(self.slots)
        )
        moved = (slot for index, slot in enumerate(self.slots) if landed.get(index))
        self._handled = frozenset(slot.kind for slot in moved if slot.back)

    def mark_shown(self, indexes: Collection[int]) -> None:
        """Everyone has seen these pieces' faces, so guidance may name those that go back."""
        self._change(indexes, lambda slot: slot._replace(shown=bool(slot.back)))

    def excuse(self, indexes: Collection[int]) -> None:
        for index in indexes:
            if (piece := self.slots[index].piece) and piece in self.sensed_board.off_mark:
                del self._remembered[piece]

        def excused(slot: Slot) -> Slot:
            until_read = slot.kind in self._figurines or slot.accepted != slot.expected
            return slot._replace(accepted=slot.expected, excused=True, until_read=until_read)

        self._change(indexes, excused)

    def missing(self) -> list[Slot]:
        return self.sensed_board.missing(self.slots)

    def lose(self, word: str, expected: str) -> None:
        """Play on without a missing piece."""
        lost = [slot for slot in self.missing() if (slot.word, slot.expected) == (word, expected)]
        if not lost:
            raise Refused("nothing-missing")
        if lost[0].piece:
            self._remembered.pop(lost[0].piece, None)
        self._change([self.slots.index(lost[0])], lambda slot: slot._replace(piece=None, lost=True))

    def resync(self) -> None:
        """Guide every piece home that is not there now, reading none of them as a move."""
        spots = self.diff().spots
        astray = [index for index, slot in enumerate(self.slots) if spots[index] != slot.expected]
        self._change(astray, lambda slot: slot._replace(accepted=GUIDE_HOME))

    def _change(self, indexes: Collection[int], change: Callable[[Slot], Slot]) -> None:
        self.slots = tuple(change(s) if i in indexes else s for i, s in enumerate(self.slots))


def _remember_deal(
    earlier: Mapping[Piece, str], seen: Mapping[Piece, str], quotas: Mapping[str, int]
) -> dict[Piece, str]:
    """The pieces that are read now, and those read earlier until each place has its quota."""
    lying = dict(seen)
    counts = Counter(seen.values())
    for piece, place in earlier.items():
        if piece not in seen and counts[place] < quotas.get(place, 0):
            counts[place] += 1
            lying[piece] = place
    return lying
