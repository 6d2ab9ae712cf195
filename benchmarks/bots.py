"""Measures the computer players: their strength, each seat's share of wins, and game length.

    python -m benchmarks.bots [GAME...] [--games N] [--seed N]

The games are played straight through the rules, with no table. Nobody is better at a race than
anyone else, so its winner is drawn at random.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from statistics import median, quantiles
from typing import Annotated, Any, NamedTuple

import typer

from controller.rules.catalogue import box, boxes, make_setup
from controller.rules.errors import Refused
from controller.rules.game import Bot, Game
from controller.rules.pieces import Dealt
from controller.rules.play import TABLE, Action, Pending, Race, Shown, Weight
from controller.table.chance import ChanceSource

RANDOM = 0
"""The level of a player that picks any legal action."""
MOST_TURNS = 2000
MATCHES = ((3, RANDOM), (3, 1), (3, 2), (2, 1))


class RandomPlayer:
    def __init__(self, weight: Callable[[Action], Weight], random: Random) -> None:
        self._weight = weight
        self._random = random

    def see(self, shown: Shown) -> None:
        """It remembers nothing."""

    def watch(self, view: Any) -> None:
        """It plans nothing."""

    def choose(self, actions: Sequence[Action]) -> Action:
        return self._random.choice([a for a in actions if self._weight(a) is not Weight.ASIDE])


class Result(NamedTuple):
    """`winner` is a place in the turn order, from 0."""

    winner: int
    turns: int


class Playout:
    """One game between a player of each of `levels`, in turn order."""

    def __init__(self, game: Game[Any], levels: Sequence[int], random: Random) -> None:
        self._game = game
        self._random = random
        self._chance_source = ChanceSource(random)
        self._players: dict[str, Bot] = {
            seat: game.bot(seat, level, random) if level else RandomPlayer(game.weight, random)
            for seat, level in zip(game.setup.seats, levels, strict=True)
        }
        self._state = game.start()
        self._glimpsed = 0

    def play(self) -> Result:
        game = self._game
        self._take(game.check_deal(self._state, Dealt(game.deal(self._random), frozenset())))
        while not (pending := game.pending(self._state)).winner:
            if pending.turn_number > MOST_TURNS:
                raise RuntimeError(f"{game.setup.game} had no winner after {MOST_TURNS} turns.")
            self._show_glimpses(pending)
            self._answer(pending)
        return Result(game.setup.seats.index(pending.winner), pending.turn_number)

    def _answer(self, pending: Pending) -> None:
        chance = pending.chance
        if isinstance(chance, Race):
            self._take(Action(TABLE, chance.verb, (f"{self._random.choice(chance.seats)}=1",)))
        elif chance:
            for outcome in self._chance_source.outcomes(chance):
                with suppress(Refused):
                    self._take(outcome)
                    break
        elif pending.prompts:
            seat = self._random.choice(list(pending.prompts))
            self._take(self._players[seat].choose(self._game.legal_actions(self._state, seat)))
        elif pending.deadline:
            self._take(pending.deadline.action)
        else:
            raise RuntimeError(f"{self._game.setup.game} waits for nothing in {pending.phase}.")

    def _show_glimpses(self, pending: Pending) -> None:
        if pending.glimpses and self._glimpsed != pending.turn_number:
            self._glimpsed = pending.turn_number
            for seat in pending.glimpses.seats:
                self._players[seat].see((self._random.choice(pending.glimpses.pool),))

    def _take(self, action: Action) -> None:
        self._state, _, reveals = self._game.apply(self._state, action)
        for seat, player in self._players.items():
            player.watch(self._game.view(self._state, seat))
            for reveal in reveals:
                if seat in reveal.seats:
                    player.see(reveal.shown)


def open_game(name: str, players: int) -> Game[Any]:
    return box(name).open(make_setup(name, box(name).seats[:players]))


def win_rate(name: str, level: int, rival: int, games: int, random: Random) -> float:
    """The share of two-player games that `level` wins, starting every other one."""
    game, wins = open_game(name, 2), 0
    for number in range(games):
        place = number % 2
        levels = (rival, level) if place else (level, rival)
        wins += Playout(game, levels, random).play().winner == place
    return wins / games


def fairness(name: str, players: int, games: int, random: Random) -> str:
    game = open_game(name, players)
    results = [Playout(game, [3] * players, random).play() for _ in range(games)]
    wins = Counter(result.winner for result in results)
    shares = " ".join(f"{wins[place] / games:.1%}" for place in range(players))
    turns = [result.turns for result in results]
    shortest, *_, longest = quantiles(turns, n=10)
    return (
        f"wins in turn order {shares}; median {median(turns):.0f} turns, "
        f"8 games in 10 take {shortest:.0f} to {longest:.0f}"
    )


def main(
    names: Annotated[list[str] | None, typer.Argument(help="By default, every game.")] = None,
    games: Annotated[int, typer.Option(min=2, help="Games for each figure.")] = 1000,
    seed: int = 1,
) -> None:
    """Measure the computer players' strength, each seat's share of wins, and game length."""
    for name in names or boxes():
        print(f"{name}, {games} games a line")
        for level, rival in MATCHES:
            rate = win_rate(name, level, rival, games, Random(seed))
            print(f"  level {level} beats {f'level {rival}' if rival else 'random'}: {rate:.1%}")
        for players in range(box(name).fewest_players, len(box(name).seats) + 1):
            print(f"  {players} at level 3: {fairness(name, players, games, Random(seed))}")


if __name__ == "__main__":
    typer.run(main)
