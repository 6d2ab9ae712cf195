"""The game's state, as committed actions and the turn's draft on top of them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from controller.referee.observation import Piece
from controller.rules.errors import Refused
from controller.rules.game import Game
from controller.rules.play import Action, Step, Weight


class DraftAction(NamedTuple):
    """An action, and `by` what it was given. `lifted` were in a hand while it was taken."""

    action: Action
    by: str
    lifted: tuple[Piece, ...] = ()


class Draft:
    """`states[n]` is the state before `deeds[n]`, and the last state is today's."""

    def __init__(
        self, game: Game[Any], committed: Any, open_actions: Iterable[DraftAction]
    ) -> None:
        self._game = game
        self.states: list[Any] = [committed]
        self.open_actions: list[DraftAction] = []
        self.committed: list[DraftAction] = []
        """Newly committed, for the journal to take away."""
        for draft_action in open_actions:
            self.take(draft_action)

    @property
    def state(self) -> Any:
        return self.states[-1]

    def take(self, draft_action: DraftAction) -> Step[Any]:
        step = self._game.apply(self.state, draft_action.action)
        weight = self._game.weight(draft_action.action)
        if weight is Weight.DRAFT:
            self.states.append(step.state)
            self.open_actions.append(draft_action)
        elif not (weight is Weight.ASIDE and self._slip_under(draft_action)):
            self.committed += [*self.open_actions, draft_action]
            self.states, self.open_actions = [step.state], []
        return step

    def rewind(self, count: int) -> None:
        if count:
            del self.states[-count:], self.open_actions[-count:]

    def _slip_under(self, draft_action: DraftAction) -> bool:
        """Commit `draft_action` beneath the draft, if the rules allow it there."""
        try:
            states = [self._game.apply(self.states[0], draft_action.action).state]
            for drafted in self.open_actions:
                states.append(self._game.apply(states[-1], drafted.action).state)
        except Refused:
            return False
        self.states = states
        self.committed.append(draft_action)
        return True
