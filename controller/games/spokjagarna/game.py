"""Spökjägarna behind the game interface."""

from collections.abc import Mapping, Sequence
from random import Random

from controller.games.spokjagarna import (
    choices,
    deal,
    explain,
    facts,
    layout,
    pending,
    recap,
    verbs,
    view,
)
from controller.games.spokjagarna.bot import ComputerPlayer
from controller.games.spokjagarna.data import FOLDER, GAME, SEATS, Files, check, decode
from controller.games.spokjagarna.setup import HOUSE_RULES, Ruleset
from controller.games.spokjagarna.state import Outcome, State
from controller.rules.game import Bot, Box, Data, Game, Given, Setup
from controller.rules.hindsight import Hindsight, Moment
from controller.rules.pieces import Dealt, Difference, Hint, Layout, Objection, Reading
from controller.rules.play import Action, Glow, Offer, Pending, Weight


class Spokjagarna(Game[State]):
    reasons = ("game-over", "not-your-turn", "blocked", "too-far", "not-rolled", "peeking")

    def __init__(self, setup: Setup, files: Files) -> None:
        self.setup = setup
        self.ruleset = Ruleset(setup, files)
        self.board = self.ruleset.board()

    def start(self) -> State:
        return deal.start(self.ruleset)

    def legal_actions(self, state: State, seat: str) -> Sequence[Action]:
        return choices.legal_actions(self.ruleset, state, seat)

    def apply(self, state: State, action: Action) -> Outcome:
        return verbs.apply(self.ruleset, state, action)

    def pending(self, state: State) -> Pending:
        return pending.pending(self.ruleset, state)

    def view(self, state: State, seat: str) -> view.PlayView:
        return view.view(self.ruleset, state, seat)

    def disguise(self, state: State, seat: str, random: Random) -> State:
        return view.disguise(self.ruleset, state, seat, random)

    def weight(self, action: Action) -> Weight:
        return verbs.weight(action)

    def offer(self, state: State, action: Action) -> Offer:
        return choices.offer(self.ruleset, state, action)

    def amend(self, before: State, last: Action, tapped: Action) -> tuple[Action, ...] | None:
        if not (tapped.seat == last.seat and tapped.verb == last.verb == "move"):
            return None
        return () if tapped.args == (before.mover.at,) else (tapped,)

    def layout(self, state: State) -> Layout:
        return layout.layout(self.ruleset, state)

    def explain(self, state: State, difference: Difference) -> Sequence[Reading | Objection | Hint]:
        return explain.explain(self.ruleset, state, difference)

    def spent(self, state: State) -> int:
        if not state.turn.origin:
            return 0
        return self.ruleset.house_map.distances(state.turn.origin, state.blocked)[state.mover.at]

    def quotas(self, state: State) -> Mapping[str, int]:
        return dict.fromkeys(self.ruleset.house_map.circles, 1)

    def check_deal(self, state: State, dealt: Dealt) -> Action:
        return deal.check_deal(self.ruleset, dealt)

    def deal(self, random: Random) -> Mapping[str, tuple[str, ...]]:
        return deal.fair_deal(self.ruleset, random)

    def glows(self, state: State) -> Mapping[str, Glow]:
        return pending.glows(self.ruleset, state)

    def hindsight(self, moments: Sequence[Moment[State]]) -> Hindsight:
        return recap.hindsight(self.ruleset, moments)

    def fact(self, state: State, name: str) -> tuple[str, ...]:
        return facts.fact(self.ruleset, state, name)

    def givens(self, state: State) -> Sequence[Given] | None:
        return facts.givens(self.ruleset, state)

    def bot(self, seat: str, level: int, random: Random) -> Bot:
        return ComputerPlayer(self.ruleset, seat, level, random)


class SpokjagarnaBox(Box):
    id = GAME
    seats = SEATS
    house_rules = HOUSE_RULES
    reasons = verbs.REASONS
    verbs = verbs.VERBS
    revision = 2
    folder = FOLDER

    def check(self, data: Data) -> Sequence[str]:
        return check(data)

    def open(self, setup: Setup) -> Spokjagarna:
        check(setup.data)
        return Spokjagarna(setup, decode(setup.data))

    def stage(self, setup: Setup, givens: Sequence[Given]) -> tuple[Spokjagarna, State]:
        files = decode(setup.data)
        game = Spokjagarna(setup, files._replace(map=facts.story_map(givens) or files.map))
        return game, facts.stage(game.ruleset, givens)
