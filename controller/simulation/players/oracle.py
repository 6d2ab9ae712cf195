"""The players' own record of what they meant to do, and how the journal compares with it."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from controller.rules.game import Game
from controller.rules.pieces import Demand
from controller.rules.play import TABLE, Action, Weight
from controller.table import replay
from controller.table.journal_types import Entry, GameOpening

OF_PLAYERS = ("hand", "reader", "tap", "button")


class Commit(NamedTuple):
    """A final step with the draft that it committed, and the position that it was taken in."""

    final: Action
    position: tuple[Demand, ...]
    spent: int
    draft: tuple[Action, ...]


def position(game: Game[Any], state: Any) -> tuple[Demand, ...]:
    return tuple(sorted(game.layout(state).demands))


class Oracle:
    """`state` is the game as the players have it. Only chance comes to them from the table."""

    def __init__(self, game: Game[Any], state: Any) -> None:
        self.game = game
        self.stretches: list[Commit] = []
        self.state = state
        self._draft: list[tuple[Any, Action]] = []

    def mean(self, action: Action) -> None:
        game = self.game
        actions = game.amend(*self._draft[-1], action) if self._draft else None
        if actions is not None:
            self.state = self._draft.pop()[0]
        for each in (action,) if actions is None else actions:
            if game.weight(each) is Weight.DRAFT:
                self._draft.append((self.state, each))
            else:
                self.stretches.append(_stretch(game, self.state, each, self.draft))
                self._draft = []
            self.state = game.apply(self.state, each).state

    def accept(self, action: Action) -> None:
        """Take a step that is no player's and leaves the draft open, such as an exchange of tiles.

        `audit.strays` shows whether the pieces bear it out.
        """
        draft = self.draft
        self.go_on_from(self.game.apply(self._draft[0][0] if draft else self.state, action).state)
        for each in draft:
            self.mean(each)

    def go_on_from(self, state: Any) -> None:
        self.state, self._draft = state, []

    @property
    def draft(self) -> list[Action]:
        return [action for _, action in self._draft]


def _stretch(game: Game[Any], state: Any, final: Action, draft: Sequence[Action]) -> Commit:
    return Commit(final, position(game, state), game.spent(state), tuple(draft))


def journalled(opening: GameOpening, entries: Sequence[Entry]) -> list[Commit]:
    """What the journal says that the players did."""
    game, state = replay.begin(opening)
    stretches: list[Commit] = []
    draft: list[Action] = []
    for entry, step in replay.replay(game, state, replay.standing(entries)):
        action = replay.action_of(entry)
        if game.weight(action) is Weight.DRAFT:
            draft.append(action)
        elif entry.by in OF_PLAYERS and entry.seat != TABLE:
            stretches.append(_stretch(game, state, action, draft))
            draft = []
        state = step.state
    return stretches


def compare(meant: Sequence[Commit], taken: Sequence[Commit]) -> tuple[int, int]:
    """How many actions were false, and how many missed.

    Draft actions may differ in order or wording, if they come to the same and cost no more.
    """
    false = missed = 0
    matcher = SequenceMatcher(None, [s[:2] for s in meant], [s[:2] for s in taken], autojunk=False)
    for verdict, a, a_end, b, b_end in matcher.get_opcodes():
        ours, theirs = meant[a:a_end], taken[b:b_end]
        if verdict == "equal":
            false += sum(t.spent > m.spent for m, t in zip(ours, theirs, strict=True))
            continue
        wanted, got = (
            Counter(x for s in side for x in (*s.draft, s.final)) for side in (ours, theirs)
        )
        false += (got - wanted).total() or wanted == got
        missed += (wanted - got).total()
    return false, missed
