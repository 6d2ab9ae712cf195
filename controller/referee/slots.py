"""Ties the pieces that the rules want to the pieces that the readers see."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from controller.referee.observation import Piece
from controller.rules.pieces import Demand


class Slot(NamedTuple):
    """One piece that the rules want at `expected`, and what the referee knows of it.

    `accepted` is where it was last accepted: while that is not `expected`, there is a chore.
    It is None for a piece that is to be guided home from wherever it turns up. `since` is the
    turn in which the chore arose. An `excused` piece is taken to be at `accepted` until it is seen
    elsewhere, and a `lost` one to be wherever the rules have it.
    """

    kind: str
    expected: str
    back: str
    accepted: str | None
    piece: Piece | None = None
    since: int = 0
    excused: bool = False
    lost: bool = False

    @property
    def word(self) -> str:
        """What guidance may call it."""
        return self.back or self.kind


Slots = tuple[Slot, ...]
Spots = Sequence[str | None]
"""Where each slot's piece lies; None for one in a hand."""

# How a slot is paired with a demand of its kind, the surest way first: it need not move; it lies
# there already (it was flipped, or carried ahead of the tap); its chore stands; whatever is left.
_PAIRINGS: tuple[Callable[[Slot, str | None, Demand], bool], ...] = (
    lambda slot, spot, demand: (slot.accepted, slot.back) == (demand.place, demand.back),
    lambda slot, spot, demand: spot == demand.place,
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
) -> Slots:
    """The slots for a new layout, in the same order, with as few chores as can be.

    Of like pieces, those that are `staying` are the last to be moved.
    """
    surplus = Counter(demands)
    surplus.subtract([Demand(slot.kind, slot.expected, slot.back) for slot in slots])
    changed = {demand.kind for demand, count in surplus.items() if count}
    if not changed:
        return slots
    open_demands = [demand for demand in demands if demand.kind in changed]

    def reluctance(index: int) -> tuple[bool, ...]:
        # Of like pieces, the one that a hand has moved is the one that the rules moved.
        slot = slots[index]
        still_wanted = surplus[Demand(slot.kind, slot.expected, slot.back)] >= 0
        moved, has_chore = spots[index] != slot.accepted, slot.expected != slot.accepted
        return moved, has_chore, not slot.lost, still_wanted, slot.piece not in staying

    unpaired = sorted((i for i, slot in enumerate(slots) if slot.kind in changed), key=reluctance)
    result = list(slots)
    for fits in _PAIRINGS:
        for index in list(unpaired):
            slot, spot = slots[index], spots[index]
            fitting = (d for d in open_demands if d.kind == slot.kind and fits(slot, spot, d))
            if demand := next(fitting, None):
                since = slot.since if demand.place == slot.expected else turn
                result[index] = slot._replace(expected=demand.place, back=demand.back, since=since)
                open_demands.remove(demand)
                unpaired.remove(index)
    # A piece that no reader has met cannot be missed by one.
    fresh = [Slot(d.kind, d.place, d.back, d.place, excused=True) for d in open_demands]
    return (*(slot for index, slot in enumerate(result) if index not in unpaired), *fresh)
