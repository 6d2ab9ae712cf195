"""The whole daemon, while its journal's thread is held in a write."""

import asyncio
import threading
from contextlib import contextmanager

import pytest
from aiohttp import ClientSession

from controller.storage.journal import SqliteJournal
from controller.table.journal_types import JournalError
from tests.daemon.test_daemon import order
from tests.daemon.visitors import visiting
from tests.daemon.whole import whole_daemon
from tests.daemons import PATIENCE
from tests.server.clients import eventually


@pytest.fixture
def stalled_disk(monkeypatch):
    """Inside the context no write ends. It gives the list of writes that have begun."""
    free, begun, write = threading.Event(), [], SqliteJournal.write
    free.set()

    def held(journal, *batches):
        begun.append(batches)
        assert free.wait(PATIENCE)
        write(journal, *batches)

    @contextmanager
    def stalled():
        begun.clear()
        free.clear()
        try:
            yield begun
        finally:
            free.set()

    monkeypatch.setattr(SqliteJournal, "write", held)
    return stalled


async def health(address):
    async with ClientSession(address.url) as http, http.get("/healthz") as response:
        return response.status, await response.text()


async def test_all_that_needs_no_write_goes_on_during_one(tmp_path, stalled_disk):
    async with whole_daemon(tmp_path) as (daemon, address), visiting(address) as visitor:
        _, ruth = await visitor.begin()
        host = await visitor.phone((await visitor.post("host", password=address.host_key))[1])
        results = []
        daemon.watchers.append(lambda result, _: results.append(result))
        with stalled_disk() as begun:
            pausing = asyncio.create_task(host.tap("pause"))
            await eventually(lambda: begun and daemon.table.is_storing)
            results.clear()
            assert (await health(address))[0] == 200
            await ruth.post({"type": "hello", "hello": "during the write"})
            await eventually(lambda: ruth.letter["hello"] == "during the write")
            await visitor.move("casey", "cellar")
            await eventually(lambda: any(each.update.touched and each.drawing for each in results))
            assert not pausing.done()
            assert not ruth.letter["public"]["hold"]
            assert not any(each.view for each in results)
        assert await pausing is None
        await ruth.sees(lambda view: view["hold"])


async def test_refusals_are_answered_during_a_write_and_stored_by_the_end(tmp_path, stalled_disk):
    async with whole_daemon(tmp_path) as (daemon, address), visiting(address) as visitor:
        _, ruth = await visitor.begin()
        await daemon.writer.stored()
        with stalled_disk():
            assert all([await ruth.tap("end-turn") for _ in range(12)])
    with SqliteJournal.read_only(tmp_path) as journal:
        assert [entry.kind for entry in journal.entries(1)].count("refusal") == 12


async def test_a_phone_gets_its_seat_only_once_that_is_stored(tmp_path, stalled_disk):
    async with whole_daemon(tmp_path) as (_, address), visiting(address) as visitor:
        with stalled_disk() as begun:
            joins = [asyncio.create_task(visitor.post("join", seat=s)) for s in ("casey", "ruth")]
            await eventually(lambda: begun)
            await health(address)
            assert not any(join.done() for join in joins)
        assert [status for status, _ in await asyncio.gather(*joins)] == [200, 200]


async def test_a_phone_is_told_that_its_seat_could_not_be_stored(tmp_path, monkeypatch):
    def full(*_):
        raise JournalError("The disk is full.")

    async with whole_daemon(tmp_path) as (daemon, address), visiting(address) as visitor:
        monkeypatch.setattr(SqliteJournal, "write", full)
        _, answer = await visitor.post("join", seat="casey")
        assert answer["reason"] == "journal"
        assert not daemon.table.public(0).players


async def test_a_write_that_does_not_end_makes_the_table_unwell(
    tmp_path, stalled_disk, monkeypatch
):
    monkeypatch.setattr("controller.daemon.journal_writer.SLOW_SECONDS", 0.01)
    async with whole_daemon(tmp_path) as (daemon, address), visiting(address) as visitor:
        with stalled_disk():
            join = asyncio.create_task(visitor.post("join", seat="casey"))
            await eventually(lambda: daemon.troubles()["journal"])
            status, text = await health(address)
            assert (status, "has not finished a write" in text) == (503, True)
        await join
        assert (await health(address))[0] == 200


async def test_another_game_can_be_picked_and_started_during_one_write(tmp_path, stalled_disk):
    """The new game then begins while the table still sees the pieces of the old one."""
    async with whole_daemon(tmp_path) as (daemon, address), visiting(address) as visitor:
        await visitor.begin()
        with stalled_disk():
            order(daemon, "abandon", "game spokjagarna", "add red shared", "add blue shared")
            order(daemon, "start")
        await visitor.until(lambda view: (view["game"], view["game_number"]) == ("spokjagarna", 2))
        assert visitor.view["stage"] == "dealing"
        assert (await visitor.post("host/sim/deal"))[0] == 200
        await visitor.until(lambda view: view["stage"] == "playing")
