"""Ties the pieces that the rules want to the physical pieces that the readers see.

The rules ask only for kinds ("a net in the attic"), and the readers see individual tags. A slot
is one such demand together with the physical piece that is filling it.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from controller.referee.observation import Piece
from controller.rules.pieces import Demand

# The values of `Slot.accepted` that are not places. No place's id can look like them.
GUIDE_HOME = "<guide home>"
"""The piece was moved outside play. Wherever it turns up, it is guided to where it belongs."""
OUT_OF_SIGHT = "<out of sight>"
"""A move that took the piece away from the readers has been accepted."""


class Slot(NamedTuple):
    """One piece that the rules want at the place `expected`. The journal stores the fields' order.

    - `back`: what it is called while it lies face down, else ''.
    - `accepted`: where the referee last accepted it, or `GUIDE_HOME` or `OUT_OF_SIGHT`. While this
      differs from `expected`, the rules have moved the piece and the players have not: a chore.
    - `piece`: the physical piece, once a reader has met it.
    - `since`: the turn in which `expected` last changed.
    - `excused`: it is taken to lie at `accepted`, though unread, until it is seen elsewhere.
    - `lost`: the host plays on without it, so it is taken to be wherever the rules have it.
    - `shown`: everyone has seen its face, and it is still to be put back face down.
    - `until_read`: the excuse ends as soon as the piece is read, since it is in no stack that could
      hide it again.
    - `left`: under spot coverage, the place that it is only assumed to have left, since no reader
      could see it arrive. Being read there again does not show that a hand has brought it back.
    """

    kind: str
    expected: str
    back: str
    accepted: str
    piece: Piece | None = None
    since: int = 0
    excused: bool = False
    lost: bool = False
    shown: bool = False
    until_read: bool = False
    left: str = ""

    @property
    def word(self) -> str:
        """What guidance may call it without giving away a secret."""
        return self.back if self.back and not self.shown else self.kind

    @property
    def last_place(self) -> str | None:
        """`accepted`, if that is a place."""
        return None if self.accepted in (GUIDE_HOME, OUT_OF_SIGHT) else self.accepted


Slots = tuple[Slot, ...]
Spots = Sequence[str | None]
"""Where each slot's piece lies; None for one in a hand."""

# When the rules move one of several like pieces, each slot takes the first demand that fits it.
_PAIRINGS: tuple[Callable[[Slot, str | None, Demand], bool], ...] = (
    # The piece can stay as it was.
    lambda slot, spot, demand: (slot.accepted, slot.back) == (demand.place, demand.back),
    # It lies there already: it was flipped, or carried before the tap.
    lambda slot, spot, demand: spot == demand.place,
    # It was already wanted there, so its chore stands.
    lambda slot, spot, demand: (slot.expected, slot.back) == (demand.place, demand.back),
    lambda slot, spot, demand: slot.expected == demand.place,
    lambda slot, spot, demand: True,
)


def follow(
    slots: Slots,
    spots: Spots,
    demands: Sequence[Demand],
    turn: int,
    staying: Container[Piece | None] = (),
    handled: Iterable[str] = (),
) -> Slots:
    """The slots for a new layout, in the same order, with as few chores as can be.

    Of like pieces, those that are `staying` are the last to be sent elsewhere. The `handled` kinds
    are paired anew even if their demands are the same, as when two like pieces change places.
    """
    # A slot's first three fields are its demand.
    wanted, held = Counter(demands), Counter([slot[:3] for slot in slots])
    changed = {demand[0] for demand, _ in wanted.items() ^ held.items()}.union(handled)
    if not changed:
        return slots
    open_demands = [demand for demand in demands if demand.kind in changed]

    def pairing_order(index: int) -> tuple[bool, ...]:
        # Untouched pieces pick first, so the piece that a hand moved gets the demand that is new.
        slot = slots[index]
        still_wanted = wanted[Demand(*slot[:3])] >= held[slot[:3]]
        moved, has_chore = spots[index] != slot.last_place, slot.expected != slot.accepted
        return moved, has_chore, not slot.lost, still_wanted, slot.piece not in staying

    unpaired = [index for index, slot in enumerate(slots) if slot.kind in changed]
    unpaired.sort(key=pairing_order)
    result = list(slots)
    for fits in _PAIRINGS:
        for index in list(unpaired):
            slot, spot = slots[index], spots[index]
            fitting = (d for d in open_demands if d.kind == slot.kind and fits(slot, spot, d))
            if demand := next(fitting, None):
                since = slot.since if demand.place == slot.expected else turn
                shown = bool(demand.back) and (slot.shown or not slot.back)
                left = slot.left if demand.place == slot.expected else ""
                result[index] = slot._replace(
                    expected=demand.place, back=demand.back, since=since, shown=shown, left=left
                )
                open_demands.remove(demand)
                unpaired.remove(index)
    # A new slot starts excused: no reader has met its piece, so none can report it missing.
    fresh = [Slot(d.kind, d.place, d.back, d.place, excused=True) for d in open_demands]
    return (*(slot for index, slot in enumerate(result) if index not in unpaired), *fresh)
