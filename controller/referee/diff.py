"""Compares a snapshot with the slots: what is in place, what is a chore, what a hand moved."""

from collections.abc import Mapping
from typing import NamedTuple

from controller.referee.observation import Piece
from controller.referee.slots import Slot, Slots
from controller.rules.pieces import Shift


class SensedBoard(NamedTuple):
    """A snapshot, with what the referee knows of the places.

    `lying` includes pieces last seen on a `drops` place. `whole` means that the rules know every
    piece in play, so one that no reader has met yet is one of theirs.
    """

    lying: Mapping[Piece, str]
    blind: frozenset[str]
    dead: frozenset[str]
    drops: frozenset[str]
    ignored: frozenset[str]
    whole: bool

    def spot(self, slot: Slot) -> str | None:
        """Where the slot's piece is taken to lie. An absence counts only under a reader."""
        if slot.piece and slot.piece in self.lying:
            return self.lying[slot.piece]
        if slot.lost or slot.expected in self.blind:
            return slot.expected
        if slot.excused or slot.accepted in self.blind or slot.accepted in self.drops:
            return slot.accepted
        return None


class BoardDiff(NamedTuple):
    """`chores` and each shift's `slot` index `slots`. `strays` are numbered on from there."""

    slots: Slots
    spots: tuple[str | None, ...]
    chores: tuple[int, ...]
    shifts: tuple[Shift, ...]
    strays: tuple[Piece, ...]

    def piece(self, shift: Shift) -> Piece | None:
        extra = shift.slot - len(self.slots)
        return self.strays[extra] if extra >= 0 else self.slots[shift.slot].piece


def diff_board(known: Slots, sensed_board: SensedBoard) -> BoardDiff:
    slots = list(known)
    strays = _adopt(slots, sensed_board)
    spots = [sensed_board.spot(slot) for slot in slots]
    _interchange(slots, spots, sensed_board)
    chores, shifts = [], []
    for index, (slot, spot) in enumerate(zip(slots, spots, strict=True)):
        if slot.excused and spot != slot.accepted:
            slot = slots[index] = slot._replace(excused=False)
        if spot == slot.expected:
            # Under a dead reader the piece may still lie where it was, and must not then be
            # read as a move when the reader is back.
            is_unsure = (
                slot.accepted or slot.expected
            ) in sensed_board.dead and slot.piece not in sensed_board.lying
            if slot.accepted != spot and not is_unsure:
                slots[index] = slot._replace(accepted=spot)
        elif slot.accepted is None or (
            slot.accepted != slot.expected and spot in (slot.accepted, None)
        ):
            chores.append(index)
        else:
            unsure = slot.expected in sensed_board.blind and not slot.back
            others = _blind_homes(slots, slot.kind, sensed_board) if unsure else ()
            shifts.append(Shift(index, slot.kind, slot.expected, spot, slot.back, others))
    for number, piece in enumerate(strays, len(slots)):
        homes = _blind_homes(slots, piece.kind, sensed_board)
        shifts.append(Shift(number, piece.kind, None, sensed_board.lying[piece], "", homes))
    return BoardDiff(tuple(slots), tuple(spots), tuple(chores), tuple(shifts), strays)


def _adopt(slots: list[Slot], sensed_board: SensedBoard) -> tuple[Piece, ...]:
    """Give slots the pieces that no slot has yet, and return those that are left over."""
    strays = sensed_board.lying.keys() - {slot.piece for slot in slots}
    waiting = sorted(piece for piece in strays if piece.kind not in sensed_board.ignored)
    for at_home in (True, False):
        for piece in list(waiting):
            for index, slot in enumerate(slots):
                if slot.kind == piece.kind and _takes(
                    slot, sensed_board.lying[piece], at_home, sensed_board
                ):
                    slots[index] = slot._replace(piece=piece, excused=False, lost=False)
                    waiting.remove(piece)
                    break
    return tuple(waiting)


def _takes(slot: Slot, place: str, at_home: bool, sensed_board: SensedBoard) -> bool:
    if not at_home:
        return slot.piece is None and (sensed_board.whole or slot.lost)
    if slot.expected != place or slot.piece in sensed_board.lying:
        return False
    if place in sensed_board.drops and slot.accepted == place:
        return False  # That slot's piece is in the pile; this one has only just come.
    return slot.piece is None or not slot.back


def _interchange(slots: list[Slot], spots: list[str | None], sensed_board: SensedBoard) -> None:
    """Let a face-up piece stand in for another of its kind, where that puts one in place."""
    astray = [i for i, slot in enumerate(slots) if spots[i] != slot.expected and not slot.back]
    for wanting in astray:
        for other in astray:
            a, b = slots[wanting], slots[other]
            if a.kind != b.kind or spots[wanting] == a.expected or spots[other] == b.expected:
                continue
            # A piece that was played beside an older chore is still being played.
            if spots[other] == b.accepted and a.since > b.since and spots[wanting] != b.expected:
                continue
            if b.piece and sensed_board.lying.get(b.piece) == a.expected:
                slots[wanting] = a._replace(piece=b.piece, excused=False)
                slots[other] = b._replace(
                    piece=a.piece, excused=a.excused and a.accepted == b.accepted
                )
                spots[wanting], spots[other] = a.expected, sensed_board.spot(slots[other])


def _blind_homes(slots: list[Slot], kind: str, sensed_board: SensedBoard) -> tuple[str, ...]:
    """Places out of the readers' sight that hold a face-up piece of this kind."""
    homes = {slot.expected for slot in slots if slot.kind == kind and not slot.back}
    return tuple(sorted(homes & (sensed_board.blind | sensed_board.drops)))
