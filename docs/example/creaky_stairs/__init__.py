"""Creaky Stairs: climb one step safely, or two and risk a creak. The first in the attic wins."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from controller.rules.errors import Refused
from controller.rules.game import DEAL, Box, Game, Setup
from controller.rules.pieces import Board, Demand, Difference, Layout, Place, Reading
from controller.rules.play import TABLE, Action, Dice, Event, Pending, Prompt, Step, Weight
from controller.rules.words import say

SEATS = ("owl", "bat", "cat")
STAIRS = ("hall", "step-1", "step-2", "step-3", "step-4", "attic")
STRIDE = 2
DIE = ("quiet", "quiet", "creak")
ROLL = "roll"


class State(Struct, frozen=True):
    """`heights` are in seat order, and `climbed` counts this turn's steps."""

    heights: tuple[int, ...]
    phase: str = "climb"
    turns: int = 0
    climbed: int = 0


class CreakyStairs(Game[State]):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.board = Board(
            places=tuple(
                Place(name, "stair", 0.1 + 0.16 * n, 0.9 - 0.16 * n)
                for n, name in enumerate(STAIRS)
            ),
            links=tuple(pairwise(STAIRS)),
            pieces=dict.fromkeys(SEATS, 1),
            tables={"full": STAIRS},
        )

    def _mover(self, state: State) -> tuple[str, int]:
        """Whose turn it is, and how high they stand."""
        number = state.turns % len(state.heights)
        return self.setup.seats[number], state.heights[number]

    def _put(self, state: State, height: int) -> State:
        heights = list(state.heights)
        heights[state.turns % len(heights)] = height
        return replace(state, heights=tuple(heights))

    # The rules

    def start(self) -> State:
        return State((0,) * len(self.setup.seats), "deal")

    def legal_actions(self, state: State, seat: str) -> Sequence[Action]:
        mover, height = self._mover(state)
        if (state.phase, seat) != ("climb", mover):
            return []
        reach = STAIRS[height + 1 :][: STRIDE - state.climbed]
        return [*(Action(seat, "move", (stair,)) for stair in reach), Action(seat, "end-turn")]

    def apply(self, state: State, action: Action) -> Step[State]:
        seat, height = self._mover(state)
        if state.phase == "deal" and action == DEAL:
            return Step(replace(state, phase="climb"))
        if state.phase == ROLL and action in [Action(TABLE, ROLL, (face,)) for face in DIE]:
            (face,) = action.args
            rolled = Event("dice", say(f"event.{face}", seat=seat), seat, things=(face,))
            if face == "quiet":
                return self._pass_turn(state, rolled)
            fled = Event("creak", say("event.flee", seat=seat), seat, (STAIRS[height], "hall"))
            return self._pass_turn(self._put(state, 0), rolled, fled)
        if action.seat != seat:
            raise Refused("not-your-turn", seat=seat)
        if action not in self.legal_actions(state, seat):
            raise Refused("too-far" if action.verb == "move" else "not-now")
        if action.verb == "move":
            steps = STAIRS.index(action.args[0]) - height
            state = replace(self._put(state, height + steps), climbed=state.climbed + steps)
            text = say("event.move", seat=seat, place=action.args[0])
            return Step(state, (Event("move", text, seat, action.args),))
        if state.climbed == STRIDE:
            return Step(replace(state, phase=ROLL))
        return self._pass_turn(state)

    def _pass_turn(self, state: State, *events: Event) -> Step[State]:
        seat, height = self._mover(state)
        if STAIRS[height] == "attic":
            won = Event("win", say("event.win", seat=seat), seat)
            return Step(replace(state, phase="over"), (*events, won))
        return Step(State(state.heights, turns=state.turns + 1), events)

    def pending(self, state: State) -> Pending:
        seat, phase = self._mover(state)[0], state.phase
        prompts = {seat: Prompt("turn", say("prompt.turn", seat=seat))}
        return Pending(
            turn=seat,
            turn_number=state.turns + 1,
            phase=phase,
            prompts=prompts if phase == "climb" else {},
            chance=Dice(ROLL, (DIE,)) if phase == ROLL else None,
            dealing=phase == "deal",
            winner=seat if phase == "over" else None,
        )

    def view(self, state: State, seat: str) -> State:
        return state  # Only because this game has no secrets.

    def weight(self, action: Action) -> Weight:
        return {"move": Weight.DRAFT, "end-turn": Weight.GUARDED}.get(action.verb, Weight.FINAL)

    # The table

    def layout(self, state: State) -> Layout:
        standing = zip(self.setup.seats, state.heights, strict=True)
        demands = tuple(Demand(seat, STAIRS[height]) for seat, height in standing)
        return Layout(demands, ignored=frozenset(SEATS).difference(self.setup.seats))

    def explain(self, state: State, difference: Difference) -> Sequence[Reading]:
        moves = {Action(s.kind, "move", (s.target,)): s for s in difference.shifts if s.target}
        return [Reading((move,), (s,), self.offer(state, move).text) for move, s in moves.items()]

    def spent(self, state: State) -> int:
        return state.climbed


class CreakyStairsBox(Box):
    id = "creaky-stairs"
    seats = SEATS

    def open(self, setup: Setup) -> CreakyStairs:
        return CreakyStairs(setup)


BOX = CreakyStairsBox()
