"""The long series: a family plays each game, over every variant, wiring and house rule.

It takes most of an hour on two cores, so `make bench` leaves it out.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from controller.rules.catalogue import boxes
from controller.simulation.series import PlayedGame, Series, Totals, play_one
from controller.simulation.spread import spread


def play(game: str, seed: int) -> PlayedGame:
    return play_one(spread(game, seed), seed)._replace(entries=())


def command(series: Series) -> str:
    """The command that plays one game of the series again, and prints its story if it fails."""
    rules = " ".join(f"--rule {rule}={str(value).lower()}" for rule, value in series.rules.items())
    return (
        f"hauntable simulate --game {series.game} --games 1 --seed {series.seed} --hands family "
        f"--players {series.players} --wiring {series.wiring} --variant {series.variant} {rules}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.families", description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="GAME", help="By default, every game.")
    parser.add_argument("--games", type=int, default=2000, help="How many of each.")
    parser.add_argument("--seed", type=int, default=0, help="The first game's seed.")
    args = parser.parse_args()
    has_failed = False
    for game in args.ids or boxes():
        totals = Totals()
        with ProcessPoolExecutor() as pool:
            for played in pool.map(partial(play, game), range(args.seed, args.seed + args.games)):
                totals.add(played)
                if played.score.failure:
                    print(played.score.failure, command(spread(game, played.seed)), sep="\n  ")
                    sys.stdout.flush()
        print(
            f"{game}: {totals.games} games, {totals.actions} actions, {totals.false_actions} "
            f"false, {totals.missed_actions} missed, {totals.stuck} stuck, {totals.redone} made "
            f"again, {len(totals.failures)} games failed",
            flush=True,
        )
        has_failed |= bool(totals.failures)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
