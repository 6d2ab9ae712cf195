"""Other ways to pay for a move that is already in the draft, such as a chip in place of a walk.

The pieces cannot show which was meant. The referee takes the way that needs no word, and offers
the other until the draft is committed.
"""

from typing import Any, NamedTuple

from controller.referee.draft import Draft
from controller.referee.search import is_legal
from controller.rules.game import Game
from controller.rules.play import Action, Weight


class Alternative(NamedTuple):
    """`action` could stand at `position` in the draft, and leave every piece where it is."""

    position: int
    action: Action


def alternatives(game: Game[Any], draft: Draft) -> tuple[Alternative, ...]:
    found = []
    for position, drafted in enumerate(draft.open_actions):
        before, taken = draft.states[position], drafted.action
        later = [each.action for each in draft.open_actions[position + 1 :]]
        for action in game.legal_actions(before, taken.seat):
            if (
                action.args == taken.args
                and game.weight(action) is Weight.SPOKEN
                and game.amend(before, taken, action) == (action,)
                and is_legal(game, before, (action, *later))
            ):
                found.append(Alternative(position, action))
    return tuple(found)
