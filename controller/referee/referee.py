"""The referee: observations and taps go in, and steps and guidance come out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct, field

from controller.referee import guidance
from controller.referee.assessment import Assessment
from controller.referee.draft import Draft, DraftAction, Source
from controller.referee.guidance import Guidance
from controller.referee.observation import Observation
from controller.referee.search import Explanation, guessed, judge
from controller.referee.tracker import PieceTracker, TrackerCheckpoint
from controller.rules.errors import Refused
from controller.rules.game import Game
from controller.rules.play import Action, Event, Pending, Step, Weight
from controller.rules.words import say


class RefereeCheckpoint(Struct, frozen=True):
    """What the referee must not forget at a restart, besides the committed actions.

    `echoes` are the actions last read from the pieces. A tap that repeats one does nothing more.
    """

    draft: tuple[DraftAction, ...] = ()
    tracker: TrackerCheckpoint = field(default=TrackerCheckpoint(), name="beliefs")
    echoes: tuple[Action, ...] = ()


class AppliedStep(NamedTuple):
    """A step that the referee has taken, the actions that it committed, and what comes next."""

    step: Step[Any]
    committed: tuple[DraftAction, ...]
    pending: Pending


Steps = list[AppliedStep]


class Referee:
    """Judges one game. After any other call, call `judge` until it returns no steps."""

    def __init__(self, game: Game[Any], state: Any, checkpoint: RefereeCheckpoint) -> None:
        self.game = game
        self.draft = Draft(game, state, checkpoint.draft)
        self.pieces = PieceTracker(game.board, checkpoint.tracker)
        self.pending = game.pending(self.draft.state)
        self.guidance = Guidance()
        self._echoes = checkpoint.echoes
        self._echoes_are_old = True
        self._follow()
        self.assessment = self._examine()

    def checkpoint(self) -> RefereeCheckpoint:
        draft = tuple(self.draft.open_actions)
        return RefereeCheckpoint(draft, self.pieces.checkpoint(), self._echoes)

    # What the readers say

    def see(self, observation: Observation) -> None:
        quotas = self.game.quotas(self.draft.state) if self.pending.dealing else None
        self.pieces.see(observation, quotas)
        self._echoes_are_old = True

    def judge(self) -> Steps:
        """Take the next reading that the pieces make certain. With none, update the guidance."""
        if self.pending.dealing:
            try:
                return self._begin(vouched=False)
            except Refused as refusal:
                self.guidance = guidance.for_deal(refusal)
                return []
        self.assessment = self._examine()
        if (sure := self.assessment.verdict.sure) is None:
            self.guidance = guidance.for_assessment(self.assessment)
            return []
        earlier = () if self._echoes_are_old else self._echoes
        self._echoes = earlier + (sure.readings[0].actions if sure.readings else ())
        self._echoes_are_old = False
        # A reading may have no action, and only account for a piece. It must be judged again too.
        return self._accept(sure, "hand") or [AppliedStep(Step(self.draft.state), (), self.pending)]

    # What people say

    def tap(self, action: Action, by: Source) -> Steps:
        """Take a player's action, or raise `Refused`."""
        echoed = [e for e in self._echoes if e._replace(args=e.args[: len(action.args)]) == action]
        if echoed:
            self._echoes = tuple(each for each in self._echoes if each != echoed[0])
            return []
        asked = [q for q in self.assessment.questions if q.readings[0].actions[-1] == action]
        if asked:
            steps = self._accept(asked[0], by)
        else:
            if self.game.weight(action) is Weight.GUARDED:
                self.assessment.guard(action)
            steps = self._amend(action, by) or self.take(action, by)
        self._echoes = ()
        return steps

    def take(self, action: Action, by: Source) -> Steps:
        """Take an action whatever the table looks like, or raise `Refused`."""
        best = self.assessment.best
        lifted = filter(None, map(best.baseline.diff.piece, best.lifted))
        step, committed = self.draft.take(DraftAction(action, by, tuple(lifted)))
        self._follow()
        return [AppliedStep(step, committed, self.pending)]

    def confirm(self, option: str | None, by: Source) -> Steps:
        """Say yes to what the table asks."""
        options = [each.id for each in self.guidance.options]
        if not options and self._echoes and option is None:
            return []
        if not options or option not in (None, *options):
            raise Refused("nothing-asked")
        if option is None and len(options) > 1:
            raise Refused("which-one")
        if self.pending.dealing:
            return self._begin(vouched=True)
        self._echoes = ()
        return self._accept(self.assessment.questions[options.index(option) if option else 0], by)

    def take_back(self, seat: str) -> Steps:
        """Take back the latest draft action by a tap. Its pieces become chores."""
        if not self.may_take_back(seat):
            raise Refused("nothing-to-undo")
        self.draft.rewind(1)
        self._echoes = ()
        return self._announce_takeback()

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

    def _begin(self, vouched: bool) -> Steps:
        action = self.game.check_deal(self.draft.state, self.pieces.dealt(vouched))
        self.pieces.slots = ()
        steps = self.take(action, "deal")
        self.pieces.keep_deal(vouched)
        return steps

    def _follow(self) -> None:
        """Bring the layout, the slots and `pending` in line with the current state."""
        self.layout = self.game.layout(self.draft.state)
        self.pieces.follow(self.layout, self.pending.turn_number)
        self.pending = self.game.pending(self.draft.state)

    def _examine(self) -> Assessment:
        found, board = self.pieces.diff(), self.pieces.sensed_board
        if self.pending.winner or self.pending.dealing:
            found = found._replace(chores=(), shifts=())
        return Assessment(
            self.game,
            self.draft.state,
            self.pending,
            self.layout,
            found,
            judge(self.game, self.draft, found, board),
            frozenset(board.lying),
            self.pieces.recent,
        )

    def _accept(self, explanation: Explanation, by: Source) -> Steps:
        """Make the takeback and take the first reading. The rest is judged afresh afterwards."""
        self.draft.rewind(explanation.baseline.rewind)
        self.pieces.slots = explanation.baseline.diff.slots
        if not explanation.readings:
            return self._announce_takeback()
        reading = explanation.readings[0]
        if reading.extent != "opening":
            self.pieces.accept({shift.slot: shift.target for shift in reading.shifts})
        steps: Steps = []
        for action in reading.actions:
            # A figurine that went on to a place with no reader has extended its open walk.
            amended = self._amend(action, by) if guessed(reading) else []
            steps += amended or self.take(action, "reader" if reading.extent == "awaited" else by)
        return steps

    def _amend(self, action: Action, by: Source) -> Steps:
        """Let a tap change the latest draft action, as a hand could. No steps if it does not."""
        if not self.draft.open_actions:
            return []
        state = self.draft.states[-2]
        instead = self.game.amend(state, self.draft.open_actions[-1].action, action)
        if instead is None:
            return []
        for each in instead:
            state = self.game.apply(state, each).state  # A refusal leaves the draft as it is.
        self.draft.rewind(1)
        if not instead:
            return self._announce_takeback()
        return [step for each in instead for step in self.take(each, by)]

    def _announce_takeback(self) -> Steps:
        self._follow()
        seat = self.pending.turn
        event = Event("move", say("table.taken-back", seat=seat), seat)
        return [AppliedStep(Step(self.draft.state, (event,)), (), self.pending)]
