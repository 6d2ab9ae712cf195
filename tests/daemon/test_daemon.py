"""The daemon in this process, on a config with real parts: mock pins, and a Pico on a pty."""

import asyncio
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from controller.config.gamedata.loading import GameData
from controller.config.loading import parse_config
from controller.config.tag_registry import TagRegistry
from controller.daemon.daemon import Daemon
from controller.daemon.health import CLOCK_SLACK, HealthMonitor
from controller.referee.observation import Piece
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST, Command
from controller.table.journal_types import JournalError
from controller.table.presses import REACTION_SECONDS
from firmware_bridge.spec import BridgeSpec
from firmware_bridge.virtual.pty import PtyTable
from hardware.errors import PinError
from tests.daemons import PATIENCE

GAME = "finders-creepers"
TAG = "E004010812345678"


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


@asynccontextmanager
async def running(folder, **values):
    values |= {"data_dir": str(folder), "phones": {"host": "127.0.0.1", "port": 0}}
    config = parse_config(values, Path("table.toml"))
    with SqliteJournal.open(folder, durable=False) as journal:
        daemon = Daemon(config, journal, GameData(config), simulated=False, demo=False)
        try:
            await daemon.start()
            yield daemon
        finally:
            await daemon.close()


def order(daemon, *lines):
    for line in lines:
        verb, *args = line.split()
        command = Command(f"{line} {time.monotonic()}", HOST, verb, tuple(args))
        daemon.act(lambda now, command=command: daemon.table.command(command, now))


async def test_a_pico_s_tags_become_pieces_and_its_leds_are_lit(tmp_path):
    with closing(PtyTable([BridgeSpec("board", (0, 1), leds=2)])) as pico:
        pico.start()
        pico.place(TAG, "board:1")
        bridges = {"board": {"antennas": 2, "leds": 2, "port": pico.specs[0].port}}
        games = {GAME: {"places": {"gate": {"antenna": "board:1", "leds": ["board:1"]}}}}
        async with running(tmp_path, bridges=bridges, games=games) as daemon:
            await eventually(lambda: daemon.pipeline.presence.snapshot == ({TAG: "board:1"}, set()))
            assert "enrol" in daemon.troubles()["tags"]
            daemon.backend.registry = TagRegistry().with_tag(GAME, TAG, Piece("casey"))
            daemon.act(daemon.pipeline.refit)
            assert daemon.table.observation.pieces == {Piece("casey"): "gate"}
            assert not any(daemon.troubles().values())
            await eventually(lambda: any(pico.leds("board")[3:]))
            assert not any(pico.leds("board")[:3])
            # With no screen, amber is how the owner knows that the table is ready.
            red, green, blue = pico.leds("board")[3:]
            assert red > green > blue


async def test_the_pi_s_buttons_leds_and_buzzer_are_wired(tmp_path):
    pins = {"library": "mock", "buttons": {"end-turn": 5}, "buzzer": 12}
    games = {GAME: {"places": {"gate": {"leds": ["gpio:17"]}}}}
    async with running(tmp_path, pins=pins, games=games) as daemon:
        pin = daemon.backend.equipment.pins.factory.pin
        order(daemon, "add casey shared", "add ruth shared", "start", "confirm")
        await eventually(lambda: daemon.table.stage == "playing")
        await asyncio.sleep(REACTION_SECONDS)  # A press before that is for an earlier turn.
        pin(5).drive_low()
        await eventually(lambda: any(e.by == "button" for e in daemon.journal.entries(1)))
        await eventually(lambda: all(any(s.state for s in pin(n).states) for n in (12, 17)))


async def test_pins_that_cannot_be_opened_leave_a_table_that_plays(tmp_path, monkeypatch):
    def no_pins(_):
        raise PinError("This is no Pi.")

    monkeypatch.setattr("controller.pipeline.local_devices.open_pins", no_pins)
    async with running(tmp_path, pins={"buzzer": 12}) as daemon:
        assert daemon.troubles()["buzzer"] == "This is no Pi."
        order(daemon, "add casey shared", "add ruth shared", "start")
        await eventually(lambda: daemon.table.stage == "dealing")


async def test_a_failing_journal_is_unwell_until_it_works(tmp_path, monkeypatch):
    def full(*_):
        raise JournalError("The disk is full.")

    monkeypatch.setattr("controller.table.core.RETRY_SECONDS", 0.01)
    async with running(tmp_path) as daemon:
        with monkeypatch.context() as patch:
            patch.setattr(SqliteJournal, "write", full)
            order(daemon, "add casey shared")
            await eventually(lambda: daemon.troubles()["journal"] == "The disk is full.")
        await eventually(lambda: daemon.troubles()["journal"] is None)


async def test_a_fault_in_the_core_ends_the_daemon_and_starves_the_watchdog(tmp_path, monkeypatch):
    async with running(tmp_path) as daemon:
        fed = []
        monkeypatch.setattr(daemon._systemd, "feed", fed.append)
        order(daemon, "add casey shared")
        assert len(fed) == 1
        with monkeypatch.context() as patch:
            patch.setattr(daemon.pipeline, "advance", lambda now: 1 / 0)
            order(daemon, "add ruth shared")
        order(daemon, "start")
        assert len(fed) == 1
        with pytest.raises(ZeroDivisionError):
            await daemon.ended


def test_a_date_before_the_installation_is_reported(monkeypatch):
    health = HealthMonitor()
    assert health.clock_trouble() is None
    monkeypatch.setattr(time, "time", lambda: CLOCK_SLACK)
    assert "date is wrong" in health.clock_trouble()
