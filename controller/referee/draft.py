"""The game's state, as the committed actions and the turn's draft on top of them."""

from collections.abc import Iterable
from itertools import takewhile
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
    """An action and its source. The journal stores the fields' order.

    `lifted` were in a hand while it was taken. An action that `leads_in` moved no piece, and was
    taken only to allow the next one, so the two are taken back together.
    """

    action: Action
    by: Source
    lifted: tuple[Piece, ...] = ()
    turn_number: int = 0
    leads_in: bool = False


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

    def copy(self) -> "Draft":
        return Draft(self._game, self.states[0], self.open_actions)

    def take(self, new: DraftAction) -> tuple[Step[Any], tuple[DraftAction, ...]]:
        """Apply an action, or raise `Refused`. Returns its step, and the actions now committed."""
        step = self._game.apply(self.state, new.action)
        weight = self._game.weight(new.action)
        if weight is Weight.DRAFT:
            self.states.append(step.state)
            self.open_actions.append(new)
            return step, self._commit_old_turns()
        if weight is Weight.ASIDE and self._insert_before_draft(new.action):
            return step, (new,)
        committed = (*self.open_actions, new)
        self.states, self.open_actions = [step.state], []
        return step, committed

    def rewind(self, count: int) -> None:
        if count:
            del self.states[-count:], self.open_actions[-count:]

    def _commit_old_turns(self) -> tuple[DraftAction, ...]:
        """Where a draft action can pass the turn on, only this turn and the last stay open."""
        latest = self.open_actions[-1].turn_number
        old = tuple(takewhile(lambda each: 0 < each.turn_number < latest - 1, self.open_actions))
        del self.states[: len(old)], self.open_actions[: len(old)]
        return old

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
