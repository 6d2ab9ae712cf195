"""Read-only copies of the core's state, for the code outside it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from controller.referee.assessment import Assessment
from controller.referee.diff import SensedBoard
from controller.referee.draft import DraftAction
from controller.referee.guidance import Guidance
from controller.referee.slots import Slots
from controller.rules.game import Game
from controller.rules.pieces import Layout
from controller.rules.play import Pending
from controller.table.journal_types import Entry, GameOpening
from controller.table.match import Match


class TrackedPieces(NamedTuple):
    """What the referee knows of each piece. It includes the kinds of face-down ones."""

    slots: Slots
    sensed_board: SensedBoard


class MatchInfo(NamedTuple):
    """The game in progress at one moment, with all its secrets. Never send it to a player.

    `state` includes the `draft`, and `committed_state` does not. `unready` are the seats that
    have a reveal waiting for them.
    """

    opening: GameOpening
    entries: Sequence[Entry]
    game: Game[Any]
    state: Any
    committed_state: Any
    draft: tuple[DraftAction, ...]
    pending: Pending
    layout: Layout
    assessment: Assessment
    guidance: Guidance
    pieces: TrackedPieces
    unready: tuple[str, ...]

    @property
    def blind(self) -> frozenset[str]:
        return self.pieces.sensed_board.blind


def match_info(match: Match) -> MatchInfo:
    referee = match.referee
    return MatchInfo(
        match.opening,
        tuple(match.entries),
        match.game,
        match.state,
        referee.draft.states[0],
        tuple(referee.draft.open_actions),
        referee.pending,
        referee.layout,
        referee.assessment,
        referee.guidance,
        TrackedPieces(referee.pieces.slots, referee.pieces.sensed_board),
        tuple(match.reveal_timers.unready()),
    )
