from itertools import count
from random import Random

from structlog.testing import capture_logs

from controller.config.schema import LightsConfig
from controller.daemon.health import HealthMonitor
from controller.outputs.lights.display import LedDisplay
from controller.outputs.log.event_log import EventLogger, wording_of
from controller.referee.observation import Piece
from controller.rules.catalogue import box
from controller.simulation.bench import Bench
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST, Command
from controller.table.core import Table
from controller.table.timing import earliest

CREEPERS = "finders-creepers"
CASEY = Piece("casey")

_ids = count()


def tap(bench, sender, line):
    verb, *args = line.split()
    bench.command(Command(f"tap-{next(_ids)}", sender, verb, tuple(args)))


def in_lobby(game=CREEPERS, seed=1, journal=None, **options):
    table = Table(journal or SqliteJournal.in_memory(), Random(1), 0.0, game=game)
    return Bench(table, Random(seed), **options)


def dealing(game=CREEPERS, controls=("shared", "shared"), **options):
    bench = in_lobby(game, **options)
    for seat, control in zip(box(game).seats, controls, strict=False):
        tap(bench, HOST, f"add {seat} {control}")
    tap(bench, HOST, "start")
    return bench


def playing(game=CREEPERS, **options):
    bench = dealing(game, **options)
    bench.deal()
    bench.settle()
    assert bench.table.stage == "playing"
    bench.drain()
    return bench


def view(bench):
    return bench.table.public(bench.now)


def told(bench):
    """The cue and places of each notice since the last call."""
    notices = [notice for output in bench.drain() for notice in output.notices]
    return [(notice.event.cue, *notice.event.places[-1:]) for notice in notices]


class Logged:
    """A game with its log and its health, joined to the pipeline as the daemon joins them."""

    def __init__(self, **options):
        self.bench = playing(display=LedDisplay(LightsConfig(), {}), **options)
        self.lines = []
        self._logger, self._health = EventLogger("en"), HealthMonitor()
        pipeline = self.bench.pipeline
        advance, wake_at = pipeline.advance, pipeline.wake_at
        pipeline.advance = lambda now: self._follow(advance(now), now)
        pipeline.wake_at = lambda: earliest(wake_at(), self._logger.wake_at())

    def _follow(self, result, now):
        with capture_logs() as lines:
            self._logger.add_details(result.output, result.events)
            self._logger.show(result.update, now)
        self.lines += lines
        self._health.follow(result)
        return result

    def said(self, level):
        return [line["event"] for line in self.lines if line["log_level"] == level]

    def health(self):
        public = view(self.bench)
        return self._health.parts(public, wording_of(public, self.bench.table.board, "en"))
