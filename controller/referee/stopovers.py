"""Follows hands that are several taps behind, and carry a piece through the tapped moves in order.

A player taps a walk to the hallway, a Collect and a walk to the kitchen, and only then moves the
figurine to the hallway. That is half of the chore, and takes nothing back.
"""

from collections import Counter
from collections.abc import Container
from typing import Any

from controller.referee.diff import BoardDiff
from controller.referee.draft import Draft
from controller.rules.game import Game


def stopovers(
    game: Game[Any], draft: Draft, diff: BoardDiff, piles: Container[str]
) -> dict[int, str]:
    """The slots whose piece has come part of its way, each with the place that it has reached."""
    found = {}
    for shift in diff.shifts if draft.open_actions else ():
        if shift.target is None or shift.source is None or shift.back:
            continue
        slot = diff.slots[shift.slot]
        if slot.accepted == slot.expected:
            continue
        route = _places_left(game, draft, shift.kind)
        if shift.target in route and (
            slot.accepted in piles or slot.accepted in route[: route.index(shift.target)]
        ):
            found[shift.slot] = shift.target
    return found


def _places_left(game: Game[Any], draft: Draft, kind: str) -> list[str]:
    """The places that the draft has taken a piece of this kind from, in order."""
    counts = [
        Counter(each.place for each in game.layout(state).demands if each.kind == kind)
        for state in draft.states
    ]
    return [place for n, later in enumerate(counts[1:]) for place in counts[n] - later]
