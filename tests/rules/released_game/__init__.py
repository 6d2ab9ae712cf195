"""Creaky Stairs: climb one step safely, or two and risk a creak. The first in the attic wins.

This is the example of release 1.0.0, unchanged. Games written like it must keep working.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from controller.rules.catalogue import unknown
from controller.rules.errors import Refused
from controller.rules.game import Box, Data, Game, Given, Setup
from controller.rules.pieces import Board, Dealt, Demand, Difference, Layout, Place, Reading
from controller.rules.play import (
    TABLE,
    Action,
    Dice,
    Event,
    Offer,
    Pending,
    Prompt,
    Shown,
    Step,
    Weight,
)
from controller.rules.words import say

SEATS = ("owl", "bat", "cat")
STAIRS = ("hall", "step-1", "step-2", "step-3", "step-4", "attic")
STRIDE = 2
DIE = ("quiet", "quiet", "creak")
DEAL, ROLL = Action(TABLE, "deal"), "roll"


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
            return self._pass_turn(self._put(state, 0) if face == "creak" else state, rolled)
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

    def offer(self, state: State, action: Action) -> Offer:
        return Offer(say(f"offer.{action.verb}", place=action.args), action.args)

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

    def quotas(self, state: State) -> Mapping[str, int]:
        return {}

    def check_deal(self, state: State, dealt: Dealt) -> Action:
        if dealt.vouched or set(self.setup.seats).issubset(dealt.lying.get("hall", ())):
            return DEAL
        raise Refused("deal-unread", places=("hall",))

    def deal(self, random: Random) -> Mapping[str, tuple[str, ...]]:
        return {"hall": self.setup.seats}

    # Stories and computer players

    def facts(self, state: State) -> dict[str, tuple[str, ...]]:
        at = {f"{each.kind}.at": (each.place,) for each in self.layout(state).demands}
        return {"turn": (self._mover(state)[0],), **at}

    def fact(self, state: State, name: str) -> tuple[str, ...]:
        if name not in (facts := self.facts(state)):
            raise unknown("fact", name, facts)
        return facts[name]

    def givens(self, state: State) -> Sequence[Given] | None:
        if state.climbed or state.phase != "climb":
            return None
        return [Given(*each) for each in self.facts(state).items()]

    def bot(self, seat: str, level: int, random: Random) -> "Climber":
        return Climber(random)


class Climber:
    def __init__(self, random: Random) -> None:
        self._random = random

    def see(self, shown: Shown) -> None:
        """There is nothing secret to remember."""

    def watch(self, view: State) -> None:
        """Nor does it look before it leaps."""

    def choose(self, actions: Sequence[Action]) -> Action:
        return self._random.choice(actions)


class CreakyStairsBox(Box):
    id = "creaky-stairs"
    seats = SEATS
    folder = Path(__file__).parent

    def check(self, data: Data) -> Sequence[str]:
        return ()

    def open(self, setup: Setup) -> CreakyStairs:
        return CreakyStairs(setup)

    def stage(self, setup: Setup, givens: Sequence[Given]) -> tuple[CreakyStairs, State]:
        game = self.open(setup)
        numbers = dict.fromkeys(game.facts(game.start()), 0)
        for fact, values in givens:
            game.fact(game.start(), fact)
            known = setup.seats if fact == "turn" else STAIRS
            if (value := " ".join(values)) not in known:
                raise unknown(f"value of {fact}", value, known)
            numbers[fact] = known.index(value)
        turns, *heights = numbers.values()
        return game, State(tuple(heights), turns=turns)


BOX = CreakyStairsBox()
