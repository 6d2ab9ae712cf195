"""Checks the table against what the family meant. It sees the secrets, and tells the family none.

A false action is a final step that the table took and nobody meant, or a position that nobody
meant. A missed one is a step that was meant and is not in the journal.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from controller.referee.search import after
from controller.rules.errors import Refused
from controller.rules.play import Action, Weight
from controller.simulation.harness import Harness
from controller.simulation.players import audit
from controller.simulation.players.oracle import OF_PLAYERS, position
from controller.simulation.players.trace import Trace
from controller.table import replay
from controller.table.queries import MatchInfo


class Auditor:
    """Call `begin` at a quiet moment, `mean` for each action that is meant, and then `check`."""

    def __init__(self, harness: Harness, trace: Trace, random: Random) -> None:
        self.false_actions = self.missed_actions = 0
        self.failure: tuple[str, str] | None = None
        self._harness = harness
        self._trace = trace
        self._random = random
        self._game = harness.table.game
        self._meant: list[Action] = []
        self._start = self._match
        self._story_turn = 0

    @property
    def _match(self) -> MatchInfo:
        match = self._harness.table.match_info()
        assert match is not None
        return match

    def begin(self) -> None:
        self._start, self._meant = self._match, []

    def begin_after_undo(self) -> None:
        self._story_turn = 0
        self._trace.forget()
        self.begin()

    def begin_story(self) -> None:
        """A failure's story may start here, if the table is ready at the start of a turn."""
        match = self._match
        is_new_turn = match.pending.turn_number != self._story_turn
        if is_new_turn and match.guidance.state == "ready" and not match.draft:
            self._story_turn = match.pending.turn_number
            self._trace.begin_at(match.state, len(match.entries))

    def mean(self, *actions: Action) -> None:
        self._meant += actions

    def check(self) -> None:
        """Compare all that has happened since `begin` with what was meant, and begin again."""
        match, game = self._match, self._game
        if match.state is not self._start.state or self._meant:
            try:
                meant = self._play_as_meant(match)
            except Refused as refusal:
                self.false(f"the table has gone its own way, which is {refusal.reason}")
            else:
                if meant is not None and meant != match.state:
                    if position(game, meant) != position(game, match.state):
                        self.false("the table has the pieces elsewhere than was meant", meant)
                    elif game.pending(meant).turn != match.pending.turn:
                        self.false("the table has passed the turn on", meant)
                    elif game.spent(match.state) > game.spent(meant):
                        self.false("the table has charged more than was meant", meant)
        self.begin()

    def _play_as_meant(self, match: MatchInfo) -> Any:
        """The state that the meant actions lead to, with chance as it fell. None on a finding."""
        game, start, meant = self._game, self._start, list(self._meant)
        draft = [each.action for each in start.draft]
        committed = start.committed_state

        def take(action: Action) -> None:
            nonlocal committed
            before = after(game, committed, draft[:-1])
            instead = game.amend(before, draft[-1], action) if draft else None
            draft[:] = [*draft, action] if instead is None else [*draft[:-1], *instead]
            if game.weight(action) not in (Weight.DRAFT, Weight.ASIDE):
                committed = after(game, committed, draft)
                draft.clear()

        for entry in match.entries[len(start.entries) :]:
            action = replay.action_of(entry)
            if entry.kind != "action" or game.weight(action) is Weight.DRAFT:
                continue
            if entry.by in OF_PLAYERS and action.seat:
                if action not in meant:
                    self.false(f"the table took '{action}', which nobody meant")
                    return None
                while (earlier := meant.pop(0)) != action:
                    take(earlier)
            elif game.weight(action) is Weight.ASIDE:
                committed = after(game, committed, [action])
                continue
            take(action)
        for action in meant:
            if game.weight(action) is not Weight.DRAFT:
                self.missed(f"the table has not taken '{action}'")
                return None
            take(action)
        return after(game, committed, draft)

    def check_secrets(self) -> None:
        for finding in (*audit.leaks(self._match, self._random), *audit.indiscretions(self._match)):
            self.fail(finding)

    def check_pieces(self) -> None:
        """On a table that says that it is ready, every piece truly lies where the rules have it."""
        match, observation = self._match, self._harness.table.observation
        is_read = observation and observation.sensed and not observation.dead
        if is_read and match.guidance.state == "ready" and not match.pending.winner:
            for finding in audit.strays(match, self._harness.pieces):
                self.fail(finding)

    def disorder(self) -> int:
        """How much there is to put right. A piece that is off the board counts double."""
        match = self._match
        diff = match.assessment.diff
        spots = [*(diff.spots[n] for n in diff.chores), *(shift.target for shift in diff.shifts)]
        return len(spots) + spots.count(None)

    # Findings

    def false(self, finding: str, meant: Any = None) -> None:
        self.false_actions += 1
        self.fail(finding, meant)

    def missed(self, finding: str) -> None:
        self.missed_actions += 1
        self.fail(finding)

    def fail(self, finding: str, meant: Any = None) -> None:
        if self.failure is None:
            match = self._match
            expected = self._expectations(meant, match.state) if meant else ()
            story = self._trace.story("What went wrong", match.entries, expected or ["table ready"])
            self.failure = (finding, story)

    def _expectations(self, meant: Any, actual: Any) -> Sequence[str]:
        game = self._game
        ours, theirs = game.givens(meant), game.givens(actual)
        differing = {fact for fact, _ in {*ours} ^ {*theirs}} if ours and theirs else ()
        return [f"{f} {' '.join(game.fact(meant, f)) or 'none'}" for f in sorted(differing)]
