"""The game's state, as the committed actions and the turn's draft on top of them."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from controller.referee.observation import Piece
from controller.rules.errors import Refused
from controller.rules.game import Game
from controller.rules.play import Action, Step, Weight

Source = Literal[
    "hand", "reader", "tap", "button", "bot", "host", "chance", "clock", "race", "deal"
]  # fmt: skip
"""Where an action came from. `reader` is a piece that play was waiting to see."""


class DraftAction(NamedTuple):
    """An action and its source. `lifted` were in a hand while it was taken.

    The journal stores the fields' order.
    """

    action: Action
    by: Source
    lifted: tuple[Piece, ...] = ()


class Draft:
    """`states[n]` is the state before `open_actions[n]`, and the last state is the current one."""

    def __init__(self, game: Game[Any], committed: Any, actions: Iterable[DraftAction]) -> None:
        self._game = game
        self.states: list[Any] = [committed]
        self.open_actions = list(actions)
        for each in self.open_actions:
            self.states.append(game.apply(self.state, each.action).state)

    @property
    def state(self) -> Any:
        return self.states[-1]

    def take(self, new: DraftAction) -> tuple[Step[Any], tuple[DraftAction, ...]]:
        """Apply an action, or raise `Refused`. Returns its step, and the actions now committed."""
        step = self._game.apply(self.state, new.action)
        weight = self._game.weight(new.action)
        if weight is Weight.DRAFT:
            self.states.append(step.state)
            self.open_actions.append(new)
            return step, ()
        if weight is Weight.ASIDE and self._insert_before_draft(new.action):
            return step, (new,)
        committed = (*self.open_actions, new)
        self.states, self.open_actions = [step.state], []
        return step, committed

    def rewind(self, count: int) -> None:
        if count:
            del self.states[-count:], self.open_actions[-count:]

    def _insert_before_draft(self, action: Action) -> bool:
        """Apply `action` to the committed state and the draft after it, if the rules allow that."""
        try:
            states = [self._game.apply(self.states[0], action).state]
            for drafted in self.open_actions:
                states.append(self._game.apply(states[-1], drafted.action).state)
        except Refused:
            return False
        self.states = states
        return True
