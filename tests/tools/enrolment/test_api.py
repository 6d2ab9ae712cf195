"""The host's routes, in a real daemon that reads a virtual Pico over a pty."""

import asyncio
import errno

import pytest
from aiohttp import ClientSession

from controller.config import load_config
from controller.config.gamedata.loading import GameData
from controller.config.tag_registry import TagRegistry
from controller.daemon.api import enrolment
from controller.daemon.daemon import Daemon
from controller.referee.observation import Piece
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST, Command
from controller.tools.enrolment.tags_csv import export_tags
from tests.daemons import PATIENCE
from tests.tools.enrolment.fixtures import GAME, WIRED, pico_and_config, tagged

TAG = "E0040100000000AA"


class Host:
    def __init__(self, daemon, pico, http):
        self.daemon, self.pico, self.http = daemon, pico, http
        self._key = {"Authorization": f"Bearer {daemon.phones.links.table.partition('=')[2]}"}

    async def call(self, method, name="tags", **body):
        url = f"/api/host/{name}"
        async with self.http.request(method, url, headers=self._key, **body) as response:
            return await response.json()

    async def order(self, do, **more):
        return await self.call("POST", json={"do": do, **more})

    async def lay(self, uid, antenna):
        self.pico.place(uid, antenna)
        await self.until(lambda snapshot: snapshot.tags.get(uid) == antenna)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (
                (snapshot := self.daemon.pipeline.presence.snapshot) and condition(snapshot)
            ):
                await asyncio.sleep(0.01)

    async def command(self, *lines):
        for line in lines:
            verb, *args = line.split()
            command = Command(line, HOST, verb, tuple(args))
            self.daemon.act(lambda now, command=command: self.daemon.table.command(command, now))
            await self.daemon.writer.stored()


@pytest.fixture
async def host(tmp_path):
    (tmp_path / "data").mkdir()
    with (
        pico_and_config(tmp_path, WIRED + '[phones]\nhost = "127.0.0.1"\nport = 0') as (pico, file),
        SqliteJournal.open(tmp_path / "data", durable=False) as journal,
    ):
        config = load_config(file)
        daemon = Daemon(config, journal, GameData(config), simulated=False, demo=False)
        try:
            enrolment.attach(daemon)
            await daemon.start()
            async with ClientSession(f"http://127.0.0.1:{daemon.phones.port}") as http:
                host = Host(daemon, pico, http)
                await host.until(bool)
                yield host
            assert not daemon.ended.done()
        finally:
            await daemon.close()


async def test_each_game_keeps_its_own_tags_and_readers_with_no_restart(host):
    await host.order("tag")
    await host.lay(TAG, "board:1")
    assert host.daemon.troubles()["tags"] is None
    await host.command("game spokjagarna")
    assert (await host.call("GET"))["step"] is None
    await host.order("walk")
    await host.lay(TAG, "board:2")
    await host.order("stop")
    await host.call("POST", "tags/csv", data=f"kind,uid\nred,{TAG}")
    assert host.daemon.table.observation.pieces == {Piece("red"): "start-1"}
    await host.command(f"game {GAME}")
    await host.until(lambda _: host.daemon.table.observation.pieces == {Piece("casey"): "discard"})


async def test_a_task_that_nobody_watches_takes_no_tag(host, monkeypatch):
    assert (await host.order("tag"))["step"]["subject"] == "casey"
    monkeypatch.setattr(enrolment, "UNWATCHED_SECONDS", 0)
    await host.lay(TAG, "board:1")
    assert host.daemon.backend.registry == TagRegistry()


async def test_a_game_ends_the_task_and_closes_all_that_names_a_kind(host):
    await host.call("POST", "tags/csv", data=export_tags(tagged("net")))
    await host.order("tag")
    await host.command("add casey shared", "add ruth shared", "start")
    await host.lay(TAG, "board:1")
    standing = await host.call("GET")
    assert (standing["step"], standing["tallies"]) == (None, [])
    answers = [await host.order(verb) for verb in ("tag", "walk", "forget")]
    answers += [await host.call(method, "tags/csv") for method in ("GET", "POST")]
    assert {answer["text"]["key"] for answer in answers} == {"refused.tags.under-way"}
    assert host.daemon.backend.registry == tagged("net")


async def test_a_full_disk_ends_the_task_and_not_the_daemon(host, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(TagRegistry, "save", full)
    await host.order("tag")
    await host.lay(TAG, "board:1")
    standing = await host.call("GET")
    assert (standing["step"], standing["trouble"]) == (None, {"key": "refused.tags.unsaved"})
    assert host.daemon.backend.registry == TagRegistry()


async def test_guests_and_bad_orders_are_refused(host):
    for method in ("GET", "POST"):
        for name in ("tags", "tags/csv"):
            async with host.http.request(method, f"/api/host/{name}") as response:
                assert response.status == 401
    assert (await host.order("dance"))["reason"] == "bad-input"
    assert "Did you mean 'net'" in (await host.order("tag", piece="nett"))["message"]
    assert (await host.order("replace", piece="net", home="attic"))["reason"] == "no-game"
    assert (await host.call("POST", "tags/csv", data=bytes(2**20 + 1)))["reason"] == "too-large"
