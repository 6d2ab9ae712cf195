"""Makes the moves that the players mean, and sees that the table takes each of them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from controller.rules.pieces import Demand
from controller.rules.play import TABLE, Action, Weight
from controller.simulation.players.hands import Hands
from controller.simulation.players.motions import PATIENCE, Carry
from controller.simulation.players.oracle import OF_PLAYERS, Oracle, position
from controller.simulation.players.phones import SimulatedPhones
from controller.table import replay
from controller.table.buttons import BUTTONS
from controller.table.commands import TAKE_BACK
from controller.table.presses import REACTION_SECONDS

MOST_TAPS = 10


class PlannedMove(NamedTuple):
    """`carries` is None for an action that is tapped, and empty if another's pieces say it."""

    action: Action
    carries: Sequence[Carry] | None = None


class _Goal(NamedTuple):
    """How the table stands once it has taken a move. A final step is known by its number alone."""

    finals: int
    position: tuple[Demand, ...] | None


class MoveMaker:
    """`complain` is told of each difference between the table and what was meant."""

    def __init__(
        self,
        oracle: Oracle,
        hands: Hands,
        phones: SimulatedPhones,
        random: Random,
        complain: Callable[[str], None],
        buttons: bool,
    ) -> None:
        self.unnoticed = 0
        """Moves that were plain to see, and yet had to be tapped."""
        self.invented = 0
        """Draft moves that the table made up, which the players then went along with."""
        self.redone = 0
        """Hurried drafts that the table could not follow, and that were made again by taps."""
        self._oracle = oracle
        self._hands = hands
        self._phones = phones
        self._random = random
        self._complain = complain
        self._buttons = buttons
        self._planned: list[tuple[PlannedMove, _Goal]] = []
        self._entries_read = self._finals = 0
        self._committed = False
        self._draft: list[Action] = []

    def plan(self, move: PlannedMove) -> None:
        oracle = self._oracle
        if not self._planned:
            self._draft = oracle.draft
        oracle.mean(move.action)
        drafted = self._is_draft(move.action)
        goal = _Goal(
            len(oracle.stretches), position(oracle.game, oracle.state) if drafted else None
        )
        self._planned.append((move, goal))

    def make(self) -> None:
        """Carry the pieces, then confirm or tap whatever the table has not taken from them."""
        hands, (planned, self._planned) = self._hands, (self._planned, [])
        carries = [carry for move, _ in planned for carry in move.carries or ()]
        ends = {end for piece, to in carries for end in (hands.harness.pieces[piece], to)}
        in_plain_sight = hands.guidance.state == "ready" or bool(hands.match.layout.errands)
        set_down_badly = hands.set_down_badly
        hands.carry_all(carries)
        in_plain_sight = in_plain_sight and hands.set_down_badly == set_down_badly
        hands.slide_what_is_not_shown()
        may_redo = hands.hurries and len(carries) > 1
        for _ in range(MOST_TAPS):
            if not (untaken := self._untaken(planned)):
                return
            noticed = untaken[0].carries is None or self._await(planned, len(untaken))
            if not noticed and may_redo and self._is_draft(untaken[0].action):
                may_redo = False
                planned = self._start_over(planned)
                continue
            if not noticed and in_plain_sight and ends.isdisjoint(hands.match.blind):
                self.unnoticed += 1
                self._complain(f"the table did not notice '{untaken[0].action}'")
            if untaken == self._untaken(planned):
                self._say(self._asked(untaken) or untaken[0].action)
        self._complain(f"the table will not take '{untaken[0].action}'")

    def _is_draft(self, action: Action) -> bool:
        return self._oracle.game.weight(action) is Weight.DRAFT

    def _start_over(
        self, planned: list[tuple[PlannedMove, _Goal]]
    ) -> list[tuple[PlannedMove, _Goal]]:
        """Mend the table, take the whole draft back, and tap what was meant before these moves."""
        self.redone += 1
        hands = self._hands
        hands.tidy()
        while open_actions := hands.match.draft:
            self._phones.tap(open_actions[-1].action.seat, TAKE_BACK)
        for seat, verb, args in self._draft:
            self._phones.tap(seat, verb, *args)
        hands.tidy()
        return [(PlannedMove(move.action), goal) for move, goal in planned]

    def follow_the_table(self) -> None:
        """Learn what chance and the clock have done, and see that nothing else has happened."""
        oracle, match = self._oracle, self._hands.match
        if self._count_finals() != len(oracle.stretches):
            self._complain("the table has taken other final steps than were meant")
            self._finals = len(oracle.stretches)
        if self._committed:
            self._committed = False
            oracle.go_on_from(match.committed_state)
        if not self._agrees():
            self._hands.pause(PATIENCE, self._agrees)
            if not self._agrees() and not self._committed:
                self.invented += 1
                self._complain("the table has the pieces elsewhere than was meant")
                oracle.go_on_from(self._hands.match.state)

    def _agrees(self) -> bool:
        self._count_finals()
        game, ours, theirs = self._oracle.game, self._oracle.state, self._hands.match.state
        return ours == theirs or position(game, ours) == position(game, theirs)

    def _count_finals(self) -> int:
        match = self._hands.match
        for entry in match.entries[self._entries_read :]:
            if entry.kind != "action":
                continue
            if entry.seat == TABLE and entry.by in OF_PLAYERS:
                self._oracle.accept(replay.action_of(entry))
            else:
                weight = match.game.weight(replay.action_of(entry))
                self._committed |= weight is not Weight.ASIDE
                self._finals += entry.by in OF_PLAYERS and weight is not Weight.DRAFT
        self._entries_read = len(match.entries)
        return self._finals

    def _untaken(self, planned: Sequence[tuple[PlannedMove, _Goal]]) -> list[PlannedMove]:
        """The moves after the last one whose goal the table has reached."""
        finals, match = self._count_finals(), self._hands.match
        untaken: list[PlannedMove] = []
        for move, goal in reversed(planned):
            if finals >= goal.finals and (
                goal.position is None or goal.position == position(match.game, match.state)
            ):
                break
            untaken.insert(0, move)
        return untaken

    def _is_asked(self, action: Action) -> bool:
        questions = self._hands.match.assessment.questions
        return any(each.readings[-1].actions[-1] == action for each in questions)

    def _asked(self, untaken: Sequence[PlannedMove]) -> Action | None:
        """Nobody says yes to a final step while the table still has them in another room."""
        later = (move.action for move in untaken[1:] if self._is_draft(move.action))
        return next(filter(self._is_asked, (untaken[0].action, *later)), None)

    def _await(self, planned: Sequence[tuple[PlannedMove, _Goal]], count: int) -> bool:
        """Give the table time to take one of the last `count` moves, or to ask about it."""

        def noticed() -> bool:
            untaken = self._untaken(planned)
            return len(untaken) < count or self._asked(untaken) is not None

        self._hands.pause(PATIENCE, noticed)
        return noticed()

    def _say(self, action: Action) -> None:
        """Tap or press, and put right whatever the table says is in the way."""
        hands, options = self._hands, self._hands.guidance.options
        if (
            self._is_asked(action)
            and options[:1]
            and options[0].kind == "yes"
            and self._random.random() < 0.5
        ):
            self._phones.tap(action.seat, "confirm", options[0].id)
        elif self._buttons and action.verb in BUTTONS:
            hands.tidy()
            hands.pause(2 * REACTION_SECONDS)
            written = len(hands.match.entries)
            hands.harness.press(action.verb)
            hands.pause(PATIENCE, lambda: len(hands.match.entries) > written)
        elif self._phones.tap(action.seat, action.verb, *action.args).reason == "table-not-ready":
            hands.tidy()
