"""Measures whether Spökjägarna's map favours a start.

    python -m benchmarks.spokjagarna_starts [--games N] [--seed N]

In each game a level 3 player stands on every start, and the turn order is drawn anew.
"""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Annotated

import typer

from benchmarks.bots import Playout
from controller.games.spokjagarna.data import GAME, SEATS, decode
from controller.games.spokjagarna.game import Spokjagarna
from controller.rules.catalogue import make_setup


class OneOnEachStart(Spokjagarna):
    starts: list[str]

    def deal(self, random: Random) -> Mapping[str, tuple[str, ...]]:
        tokens = {at: kinds for at, kinds in super().deal(random).items() if at.startswith("clue")}
        self.starts = random.sample(self.ruleset.house_map.starts, len(SEATS))
        return tokens | {start: (seat,) for start, seat in zip(self.starts, SEATS, strict=True)}


def main(games: Annotated[int, typer.Option(min=1)] = 1000, seed: int = 1) -> None:
    """Measure each start's share of wins."""
    game, random = OneOnEachStart(make_setup(GAME, SEATS), decode({})), Random(seed)
    wins: Counter[str] = Counter()
    for _ in range(games):
        winner = Playout(game, [3] * len(SEATS), random).play().winner
        wins[game.starts[winner]] += 1
    for start in game.ruleset.house_map.starts:
        print(f"{start}: {wins[start] / games:.1%}")


if __name__ == "__main__":
    typer.run(main)
