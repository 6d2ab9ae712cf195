"""A real daemon in a process of its own, with phones, and bridges on ptys as Picos would be."""

import asyncio
import gc
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

import psutil
from structlog.testing import capture_logs

from benchmarks.figures import Figure, percentile_ms
from benchmarks.journals import keep_games
from controller.config.default_wiring import default_hardware_map
from controller.config.starter import starter_config
from controller.config.tag_registry import TagRegistry
from controller.referee.observation import Piece
from controller.rules.catalogue import box, make_setup
from controller.storage.journal import SqliteJournal
from controller.table.journal_types import JournalWrite
from firmware_bridge.pty import Pty
from firmware_bridge.virtual.pty import PtyTable
from hardware.presence import ARRIVAL_SECONDS, LIFT_SECONDS
from tests.daemon.visitors import visiting
from tests.daemon.whole import whole_daemon
from tests.daemons import RunningDaemon
from tests.server.clients import eventually

LIBRARIES = "import aiohttp.web, amqtt.broker, paho.mqtt.client"
HELLO_SECONDS = 10
"""How often an open page tells the daemon that it is there."""
IDLE_SECONDS = 30
LONG_GAME = 1000
STARTS = 11
SLOW_SYNC_SECONDS = 0.5


class Stamped(list):
    """Notes when each message came."""

    def __init__(self, messages) -> None:
        super().__init__(messages)
        self.times: list[float] = []

    def append(self, message) -> None:
        self.times.append(time.monotonic())
        super().append(message)


class MeasuredDaemon:
    """A table with the stock wiring and every piece tagged. It notes what crosses its wires."""

    def __init__(self, game: str, folder: Path) -> None:
        self.game = box(game).open(make_setup(game, box(game).seats))
        self.hardware_map = hardware_map = default_hardware_map(game, self.game.board, "full")
        self.uids = {piece: uid for uid, piece in hardware_map.pieces.items()}
        self.reported: list[float] = []
        self.lit: list[float] = []
        self.bridges = PtyTable(hardware_map.bridges, lambda *_: self.lit.append(time.monotonic()))
        for terminal in self.bridges.terminals.values():
            self._tap(terminal)
        self.bridges.start()
        config = starter_config(game, "full")
        for spec in self.bridges.specs:
            config = config.replace(f'serial = "serial-of-{spec.name}"', f'port = "{spec.port}"')
        (folder / "table.toml").write_text(config)
        (folder / "data").mkdir(exist_ok=True)
        TagRegistry({game: hardware_map.pieces}).save(folder / "data")
        flags = ("--config", folder / "table.toml", "--game", game)
        self.daemon = RunningDaemon(folder / "data", *flags)

    def _tap(self, terminal: Pty) -> None:
        write = terminal.write

        def noting(data: bytes) -> None:
            if b" TAGS " in data:
                self.reported.append(time.monotonic())
            write(data)

        terminal.write = noting

    def close(self) -> None:
        if self.daemon.process:
            self.daemon.stop()
        self.bridges.close()

    def put(self, piece: Piece, place: str) -> None:
        if antenna := self.hardware_map.wiring.antennas.get(place):
            self.bridges.place(self.uids[piece], antenna)

    def deal(self) -> None:
        boxed = sorted(self.uids)
        for place, kinds in self.game.deal(Random(1)).items():
            for kind in kinds:
                boxed.remove(piece := next(each for each in boxed if each.kind == kind))
                self.put(piece, place)


async def stay_awake(phone) -> None:
    while True:
        await asyncio.sleep(HELLO_SECONDS)
        letter = phone.letter
        await phone.post(
            {"type": "hello", "hello": "a", "run": letter["run"], "number": letter["number"]}
        )


@asynccontextmanager
async def playing(game: str) -> AsyncIterator[tuple[MeasuredDaemon, list]]:
    """The first turn, with a phone in every seat and /table open."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=".")))
        house = stack.enter_context(closing(MeasuredDaemon(game, folder.resolve())))
        visitor = await stack.enter_async_context(visiting(house.daemon.start()))
        phones = [await visitor.join(seat) for seat in box(game).seats]
        await phones[0].tap("start")
        house.deal()
        await visitor.until(lambda view: view["stage"] == "playing")
        for verb in ("ready", "seen"):
            for phone in phones:
                await phone.tap(verb)
        for work in (visitor.until(lambda _: False), *map(stay_awake, phones)):
            stack.callback(asyncio.create_task(work).cancel)
        yield house, phones


async def answers(trials: int) -> list[Figure]:
    """A hunter is lifted, or set down. The clock starts when the presence filter may believe it."""
    views, lights = [], []
    async with playing("finders-creepers") as (house, phones):
        for phone in phones:
            phone.mqtt.messages = Stamped(phone.mqtt.messages)
        await asyncio.sleep(3)  # The lights are still announcing the turn.
        for trial in range(trials):
            for times in (house.reported, house.lit, *(p.mqtt.messages.times for p in phones)):
                times.clear()
            if trial % 2:
                house.put(Piece("casey"), ("cellar", "hallway")[trial // 2 % 2])
            else:
                house.bridges.lift(house.uids[Piece("casey")])
            await eventually(lambda: house.reported)
            settled = house.reported[0] + (ARRIVAL_SECONDS if trial % 2 else LIFT_SECONDS)
            await asyncio.sleep(settled + 0.1 - time.monotonic())
            views.append(max(await asyncio.gather(*(letter(p, settled) for p in phones))) - settled)
            lights.append(next(at for at in house.lit if at >= settled) - settled)
    return [
        Figure("Settled to LED frame out, p99", percentile_ms(lights, 99), "ms", 20),
        Figure("  median", percentile_ms(lights, 50), "ms"),
        Figure("Settled to a view on all four phones, p99", percentile_ms(views, 99), "ms", 20),
        Figure("  p95", percentile_ms(views, 95), "ms"),
        Figure("  median", percentile_ms(views, 50), "ms"),
    ]


async def letter(phone, since: float) -> float:
    """When the phone next got a whole view, which is larger than any heartbeat."""
    messages = phone.mqtt.messages

    def came() -> float | None:
        recent = zip(messages.times, messages[-len(messages.times) :], strict=False)
        return next((at for at, m in recent if at >= since and len(m.payload) > 4096), None)

    return await eventually(came)


def syncing(trials: int) -> Figure:
    def writes(durable: bool) -> Iterator[float]:
        with (
            tempfile.TemporaryDirectory(dir=".") as folder,
            SqliteJournal.open(Path(folder), durable=durable) as journal,
        ):
            for number in range(trials):
                began = time.perf_counter()
                journal.write(JournalWrite(0, None, (), Random(number).randbytes(8000)))
                yield time.perf_counter() - began

    synced, unsynced = (percentile_ms(list(writes(durable)), 99) for durable in (True, False))
    return Figure("  fsync's share on this disk, p99", synced - unsynced, "ms")


async def on_a_slow_card() -> list[Figure]:
    """A daemon in this process, each of whose writes takes half a second."""
    write = SqliteJournal.write

    def slowly(*arguments) -> None:
        time.sleep(SLOW_SYNC_SECONDS)
        write(*arguments)

    async def timed(work: Awaitable[object]) -> float:
        began = time.monotonic()
        await work
        return time.monotonic() - began

    with tempfile.TemporaryDirectory() as folder, capture_logs():
        async with whole_daemon(Path(folder)) as (daemon, address), visiting(address) as visitor:
            casey, ruth = await visitor.begin()
            with patch.object(SqliteJournal, "write", slowly):
                refusals = sum([await timed(ruth.tap("end-turn")) for _ in range(12)])
                accepted, pauses = asyncio.create_task(casey.tap("ready")), []
                while not accepted.done():
                    pauses.append(await timed(asyncio.sleep(0.001)))
                await daemon.writer.stored()
    return [
        Figure("With a 500 ms sync: twelve refused taps", 1000 * refusals, "ms"),
        Figure("  the loop's longest pause during an accepted one", 1000 * max(pauses), "ms"),
    ]


def cpu_seconds(process: psutil.Process) -> float:
    """From the scheduler's own count, since `cpu_times` goes in steps of 10 ms."""
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


async def resting() -> list[Figure]:
    async with playing("spokjagarna") as (house, phones):
        await phones[0].tap("roll")
        await asyncio.sleep(5)
        process = psutil.Process(house.daemon.process.pid)
        before = cpu_seconds(process)
        await asyncio.sleep(IDLE_SECONDS)
        idle = 100 * (cpu_seconds(process) - before) / IDLE_SECONDS
        return [
            Figure("Resident memory, six phones", process.memory_info().rss / 2**20, "MiB", 70),
            Figure("CPU between moves, with six phones", idle, "%", 0.5),
        ]


def start_up(folder: Path) -> float:
    """The CPU seconds until the daemon is ready, with the journal that is in the folder."""
    with closing(MeasuredDaemon("finders-creepers", folder)) as house:
        return cpu_seconds(psutil.Process(house.daemon.start().process.pid))


def importing() -> float:
    script = f"{LIBRARIES}, time; print(time.process_time())"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def starting() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        keep_games(Path(name) / "data", old_games=0, actions=LONG_GAME)
        pairs = [(start_up(Path(name)), importing()) for _ in range(STARTS)]
    ours, theirs = (median(side) for side in zip(*pairs, strict=True))
    yield Figure(f"Start to ready, resuming {LONG_GAME} actions: CPU time", 1000 * ours, "ms")
    yield Figure("  against importing aiohttp, amqtt and paho", ours / theirs, "times", 1.5)


def measure(trials: int) -> Iterator[Figure]:
    gc.disable()  # This process's own pauses are no part of the daemon's share.
    figures = asyncio.run(answers(trials))
    gc.enable()
    yield from figures
    yield syncing(trials)
    yield from asyncio.run(on_a_slow_card())
    yield from starting()
    yield from asyncio.run(resting())
