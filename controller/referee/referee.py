"""The referee: snapshots and taps go in, and actions and guidance come out."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from controller.referee import guidance
from controller.referee.assessment import Assessment
from controller.referee.draft import Draft, DraftAction
from controller.referee.guidance import Guidance
from controller.referee.observation import Observation
from controller.referee.search import Explanation, guessed, judge
from controller.referee.tracker import PieceTracker, TrackerCheckpoint
from controller.rules.errors import Refused
from controller.rules.game import Game
from controller.rules.play import Action, Event, Step, Weight
from controller.rules.words import say

Report = Callable[[Step[Any]], None]
"""Is told of each step as it is taken, and answers any chance that it leaves pending."""

MOST_STEPS = 32
"""Bounds one snapshot's actions, should a game's readings never account for their shifts."""


class RefereeCheckpoint(Struct, frozen=True):
    """What the referee must not forget at a restart, besides the committed actions.

    `echoes` are what the hands did last, which a tap may say again at no cost.
    """

    draft: tuple[DraftAction, ...] = ()
    checkpoint: TrackerCheckpoint = TrackerCheckpoint()
    echoes: tuple[Action, ...] = ()


class Referee:
    """Judges one game. After any other call, `judge` updates `assessment` and `guidance`."""

    def __init__(
        self, game: Game[Any], state: Any, notes: RefereeCheckpoint, report: Report
    ) -> None:
        self.game = game
        self.draft = Draft(game, state, notes.draft)
        self.pieces = PieceTracker(game.board, notes.checkpoint)
        self.pending = game.pending(self.draft.state)
        self.guidance = Guidance()
        self._report = report
        self._echoes = notes.echoes
        self._follow()
        self.assessment = self._examine()

    def notes(self) -> RefereeCheckpoint:
        return RefereeCheckpoint(
            tuple(self.draft.open_actions), self.pieces.checkpoint(), self._echoes
        )

    # What the readers say

    def see(self, observation: Observation) -> None:
        quotas = self.game.quotas(self.draft.state) if self.pending.dealing else None
        self.pieces.see(observation, quotas)

    def judge(self) -> None:
        """Take every action that the table is sure of, then say what is left to do."""
        if self.pending.dealing:
            try:
                self._begin(vouched=False)
            except Refused as refusal:
                self.guidance = guidance.for_deal(refusal)
                return
        echoes: tuple[Action, ...] = ()
        for _ in range(MOST_STEPS):
            self.assessment = self._examine()
            if (sure := self.assessment.verdict.sure) is None:
                break
            self._accept(sure, "hand")
            self._echoes = echoes = echoes + (sure.readings[0].actions if sure.readings else ())
        self.guidance = guidance.for_assessment(self.assessment)

    # What people say

    def tap(self, action: Action, by: str) -> None:
        """Take a player's action, or raise `Refused`."""
        echoed = [e for e in self._echoes if e._replace(args=e.args[: len(action.args)]) == action]
        if echoed:
            self._echoes = tuple(each for each in self._echoes if each != echoed[0])
            return
        asked = [q for q in self.assessment.questions if q.readings[0].actions[-1] == action]
        if asked:
            self._accept(asked[0], by)
        else:
            if self.game.weight(action) is Weight.GUARDED:
                self.assessment.guard(action)
            if not self._amend(action, by):
                self.take(action, by)
        self._echoes = ()

    def take(self, action: Action, by: str) -> None:
        """Take an action whatever the table looks like, or raise `Refused`."""
        best = self.assessment.best
        lifted = filter(None, map(best.baseline.diff.piece, best.lifted))
        step = self.draft.take(DraftAction(action, by, tuple(lifted)))
        self._follow()
        self._report(step)

    def confirm(self, option: str | None, by: str) -> None:
        """Say yes to what the table asks."""
        options = [each.id for each in self.guidance.options]
        if not options and self._echoes and option is None:
            return
        if not options or option not in (None, *options):
            raise Refused("nothing-asked")
        if option is None and len(options) > 1:
            raise Refused("which-one")
        if self.pending.dealing:
            self._begin(vouched=True)
        else:
            self._accept(self.assessment.questions[options.index(option) if option else 0], by)
            self._echoes = ()

    def take_back(self, seat: str) -> None:
        """Take back the latest draft action by a tap. Its pieces become chores."""
        if not self.may_take_back(seat):
            raise Refused("nothing-to-undo")
        self.draft.rewind(1)
        self._echoes = ()
        self._tell_takeback()

    def may_take_back(self, seat: str) -> bool:
        return bool(self.draft.open_actions) and self.draft.open_actions[-1].action.seat == seat

    def excuse(self) -> None:
        """Take a player's word that what the guidance misses lies where it should."""
        if not self.guidance.excusable:
            raise Refused("nothing-missing")
        self.pieces.excuse(guidance.missed(self.assessment, self.guidance))

    def restore(self, state: Any, open_actions: Sequence[DraftAction]) -> None:
        """Go back to an earlier state and draft. Pieces that moved since become chores."""
        self.draft = Draft(self.game, state, open_actions)
        self._echoes = ()
        self._follow()
        self.pieces.resync()

    # Working

    def _begin(self, vouched: bool) -> None:
        action = self.game.check_deal(self.draft.state, self.pieces.dealt(vouched))
        self.pieces.slots = ()
        self.take(action, "deal")
        self.pieces.keep_deal(vouched)

    def _follow(self) -> None:
        self.layout = self.game.layout(self.draft.state)
        self.pieces.follow(self.layout, self.pending.turn_number)
        self.pending = self.game.pending(self.draft.state)

    def _examine(self) -> Assessment:
        found, sensed_board = self.pieces.diff(), self.pieces.sensed_board
        if self.pending.winner or self.pending.dealing:
            found = found._replace(chores=(), shifts=())
        return Assessment(
            self.game,
            self.draft.state,
            self.pending,
            self.layout,
            found,
            judge(self.game, self.draft, found, sensed_board),
            frozenset(sensed_board.lying),
            self.pieces.recent,
        )

    def _accept(self, explanation: Explanation, by: str) -> None:
        """Make the takeback and the first reading. What follows is judged afresh."""
        self.draft.rewind(explanation.baseline.rewind)
        self.pieces.slots = explanation.baseline.diff.slots
        if not explanation.readings:
            self._tell_takeback()
            return
        reading = explanation.readings[0]
        if reading.extent != "opening":
            self.pieces.accept({shift.slot: shift.target for shift in reading.shifts})
        for action in reading.actions:
            # A walk that went on out of sight gave no cause for a takeback, yet is one walk.
            if not (guessed(reading) and self._amend(action, by)):
                self.take(action, "reader" if reading.extent == "awaited" else by)

    def _amend(self, action: Action, by: str) -> bool:
        """Let a tap change the open walk, as a hand could."""
        if not self.draft.open_actions:
            return False
        state = self.draft.states[-2]
        instead = self.game.amend(state, self.draft.open_actions[-1].action, action)
        if instead is None:
            return False
        for each in instead:
            state = self.game.apply(state, each).state  # A refusal leaves the draft as it is.
        self.draft.rewind(1)
        if not instead:
            self._tell_takeback()
        for each in instead:
            self.take(each, by)
        return True

    def _tell_takeback(self) -> None:
        self._follow()
        seat = self.pending.turn
        event = Event("move", say("table.taken-back", seat=seat), seat)
        self._report(Step(self.draft.state, (event,)))
