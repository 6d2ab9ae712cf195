"""Remembers a draft that the hands have rewritten, in case the figurine was only sliding through.

A player walks, pushes a tile, and slides the figurine on. If it rests in a room that is too far,
the referee may read the turn as the push and one longer walk. That forgets where the figurine
first stopped, and the room that it ends in may be within reach only from there.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from controller.referee.diff import BoardDiff, SensedBoard, diff_board
from controller.referee.draft import Draft, DraftAction
from controller.referee.search import Declined, judge
from controller.rules.game import Game


class ReplacedDraft(NamedTuple):
    """`draft` and `diff` are as they were before the hands made the draft `replaced_by`."""

    draft: Draft
    diff: BoardDiff
    replaced_by: tuple[DraftAction, ...] = ()

    def is_behind(self, current: Draft) -> bool:
        """Whether nothing but those hands has changed the game since."""
        has_same_start = current.states[0] is self.draft.states[0]
        return has_same_start and tuple(current.open_actions) == self.replaced_by

    def fits(self, game: Game[Any], board: SensedBoard, declined: Collection[Declined]) -> bool:
        """Whether the pieces show this draft, and at most a legal walk after it."""
        diff = diff_board(self.diff.slots, board)
        if not all(shift.target and shift.kind in game.setup.seats for shift in diff.shifts):
            return False
        sure = judge(game, self.draft, diff, board, declined).sure
        return not diff.shifts or (sure is not None and not sure.baseline.rewind)
