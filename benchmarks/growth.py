"""Ten times the usual size. Work that goes with the size would take ten times as long."""

import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.daemon import STARTS, start_up
from benchmarks.figures import Figure
from benchmarks.journals import keep_games
from controller.config.schema import LightsConfig
from controller.outputs.lights.display import LedDisplay
from controller.referee.observation import Piece
from controller.rules.catalogue import box, default_data
from controller.rules.game import Data
from controller.simulation.bench import Bench
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST, Command
from controller.table.core import Table

GAME = "spokjagarna"
USUAL_GAMES = 100


def estate(houses: int) -> Data:
    """So many copies of the default map and its tokens, joined at Aunt Agda's."""
    data = default_data(GAME)

    def copy(space: str, house: int) -> str:
        kind, _, number = space.partition("-")
        return f"{kind}-{int(number) + 100 * house}" if number else space

    plan, numbers = data["map"], range(houses)
    spaces = {copy(space, n): at for n in numbers for space, at in plan["spaces"].items()}
    paths = [[copy(space, n) for space in path] for n in numbers for path in plan["paths"]]
    tokens = {kind: houses * many for kind, many in data["clues"]["tokens"].items()}
    return {
        **data,
        "map": {**plan, "spaces": spaces, "paths": paths},
        "clues": {**data["clues"], "tokens": tokens},
    }


def dealt(houses: int) -> Bench:
    data, ids = estate(houses), map(str, count())
    table = Table(SqliteJournal.in_memory(), Random(1), 0.0, game=GAME, data=lambda _: data)
    bench = Bench(table, Random(1), display=LedDisplay(LightsConfig(), {}))
    for seat in box(GAME).seats:
        table.join(seat, "", seat, 0.0)
    bench.command(Command(next(ids), HOST, "start"))
    bench.deal()
    bench.wait(5)
    bench.command(Command(next(ids), "red", "roll"))
    bench.wait(5)
    assert table.stage == "playing"
    return bench


def seconds_a_move(houses: int, trials: int) -> float:
    """A figurine is lifted and set down again: from the virtual readers to the LEDs, and back."""
    bench, red, times = dealt(houses), Piece("red"), []
    home = bench.simulated.pieces[red]
    for _ in range(trials):
        began = time.process_time()
        for place in (None, home):
            bench.move(red, place)
            bench.settle()
        times.append(time.process_time() - began)
    return median(times)


def bytes_held(houses: int) -> int:
    tracemalloc.start()
    bench = dealt(houses)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del bench
    return held


def seconds_to_start(old_games: int) -> float:
    with tempfile.TemporaryDirectory() as name:
        keep_games(Path(name) / "data", old_games, actions=150)
        return median(start_up(Path(name)) for _ in range(STARTS))


def measure(trials: int) -> Iterator[Figure]:
    usual, large = (seconds_a_move(houses, trials) for houses in (1, 10))
    yield Figure("Ten times the map, readers and tags: time for a move", large / usual, "times", 10)
    yield Figure("  memory that the table holds", bytes_held(10) / bytes_held(1), "times", 10)
    usual, large = (seconds_to_start(games) for games in (USUAL_GAMES, 10 * USUAL_GAMES))
    what = f"Start-up with {10 * USUAL_GAMES} old games, against {USUAL_GAMES}"
    yield Figure(what, large / usual, "times", 1.1)
