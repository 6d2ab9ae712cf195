"""Gives a piece a new tag in mid-game, without telling anyone what a face-down piece is."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import NamedTuple

from controller.referee.observation import Piece
from controller.referee.slots import Slot
from controller.rules.errors import Refused
from controller.table.queries import TrackedPieces
from controller.tools.enrolment.progress import EnrolmentProgress
from hardware.presence import Snapshot


class UnreadPiece(NamedTuple):
    """A piece that the reader at its `home` misses, by the `word` that guidance has for it."""

    word: str
    home: str


def unread(tracked: TrackedPieces) -> list[UnreadPiece]:
    """Sorted, since the slots' own order would tell of their kinds."""
    return sorted({UnreadPiece(slot.word, slot.expected) for slot in _unread_slots(tracked)})


def replace_tag(
    progress: EnrolmentProgress, tracked: TrackedPieces, snapshot: Snapshot, piece: UnreadPiece
) -> None:
    """Take the one unknown tag at the piece's home to be on it, or raise `Refused`.

    Anywhere else the piece would turn up as a move that nobody meant. No refusal depends on a kind
    that is hidden.
    """
    slots = [slot for slot in _unread_slots(tracked) if (slot.word, slot.expected) == piece]
    if not slots:
        raise Refused("nothing-missing")
    if len(slots) > 1 and slots[0].back:
        raise Refused("tags", "several-unread", count=len(slots), home=piece.home)
    home = progress.wiring.antennas_at(piece.home)
    new = [uid for uid, at in snapshot.tags.items() if at in home and uid not in progress.pieces]
    if len(new) != 1:
        raise Refused("tags", "several-new" if new else "none-new", home=piece.home)
    # Of like pieces, one that the referee misses is likelier to be it than one that it excuses.
    slot = min(slots, key=lambda slot: slot.excused)
    accounted = {*tracked.sensed_board.lying, *(each.piece for each in tracked.slots)}
    chosen = slot.piece or _unaccounted(slot.kind, progress.pieces, accounted)
    progress.set_registry(progress.registry.with_tag(progress.needs.game, new[0], chosen))


def _unread_slots(tracked: TrackedPieces) -> list[Slot]:
    sensed_board, missing = tracked.sensed_board, tracked.sensed_board.missing(tracked.slots)
    return [
        slot
        for slot in tracked.slots
        if slot.piece not in sensed_board.lying
        and slot.expected not in sensed_board.blind
        and (slot.expected not in sensed_board.drops or slot in missing)
    ]


def _unaccounted(
    kind: str, pieces: Mapping[str, Piece], accounted: Collection[Piece | None]
) -> Piece:
    """For a piece that the referee has never read, or has given up.

    If several enrolled ones could be it, they all keep their tags and it gets a further number.
    """
    enrolled = {piece for piece in pieces.values() if piece.kind == kind}
    if len(unseen := enrolled.difference(accounted)) == 1:
        return unseen.pop()
    return next(Piece(kind, n) for n in count(1) if Piece(kind, n) not in {*enrolled, *accounted})
