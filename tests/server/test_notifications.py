"""Notifications, sent by Apprise to a server on loopback."""

import asyncio
import logging
import shutil
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from msgspec.structs import replace
from structlog.testing import capture_logs

from controller.referee.guidance import Guidance
from controller.rules.play import Event
from controller.rules.words import say
from controller.server.notifications import QUEUE_LIMIT, Alerts, alerts_for
from controller.table.views import Countdown, Notice, Player, PromptView, PublicView
from tests.server.clients import eventually

PLAYERS = (Player("casey", "<b>Åsa</b>", token="5f1c"), Player("ruth", token="77aa"))
RUTHS_TURN = PublicView("playing", "finders-creepers", "", {}, "", PLAYERS, turn="ruth")
CASEYS_TURN = replace(RUTHS_TURN, turn="casey", turn_number=1)


@pytest.fixture
async def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    async def take(request):
        server.messages.append((await request.json())["message"])
        await server.answering.wait()
        return web.Response(status=server.status)

    app = web.Application()
    app.router.add_post("/hush", take)
    async with TestServer(app, host="127.0.0.1") as server:
        server.messages, server.status, server.answering = [], 200, asyncio.Event()
        server.answering.set()
        server.notify = {"kitchen": f"json://127.0.0.1:{server.port}/hush"}
        yield server
        server.answering.set()


@pytest.fixture
def alerts(server, tmp_path):
    """Casey has asked for Swedish ones, in the first stored format."""
    shutil.copy(Path(__file__).parents[1] / "samples" / "alerts-1.json", tmp_path / "alerts.json")
    alerts = Alerts(server.notify, tmp_path)
    alerts.watch(RUTHS_TURN, (), ())
    yield alerts
    alerts.close()


def test_what_is_news():
    def news(before, view, *cues):
        notices = [Notice(1, 1, Event(cue, say(cue))) for cue in cues]
        return [text.key for text in alerts_for("casey", before, view, notices)]

    cancelling = replace(RUTHS_TURN, asked=(PromptView("casey", "cancel", say("may-cancel")),))
    assert news(RUTHS_TURN, CASEYS_TURN) == ["alert.turn"]
    assert news(CASEYS_TURN, CASEYS_TURN) == news(CASEYS_TURN, RUTHS_TURN) == []
    assert news(RUTHS_TURN, cancelling) == ["may-cancel"]
    assert news(cancelling, cancelling) == []
    own = replace(CASEYS_TURN, asked=cancelling.asked)
    assert news(CASEYS_TURN, own) == []
    assert news(CASEYS_TURN, replace(own, countdown=Countdown(15, 15))) == ["may-cancel"]
    assert news(CASEYS_TURN, replace(own, guidance=Guidance("asking"))) == ["may-cancel"]
    cues = ("shuffle", "escape", "win")
    assert news(RUTHS_TURN, RUTHS_TURN, "move", "dice", *cues) == list(cues)


async def test_a_sleeping_phone_is_told_in_its_language_and_a_waking_one_is_not(server, alerts):
    alerts.watch(CASEYS_TURN, (), ["casey"])
    alerts.watch(RUTHS_TURN, [Notice(1, 1, Event("win", say("first")))], ())
    alerts.watch(CASEYS_TURN, (), ())
    await eventually(lambda: len(server.messages) == 2)
    assert server.messages == ["First", "<b>Åsa</b>, det är din tur."]


async def test_a_server_that_hangs_holds_nothing_up_and_queues_little(server, alerts):
    def tell(key):
        alerts.watch(RUTHS_TURN, [Notice(1, 1, Event("win", say(key)))], ())

    server.answering.clear()
    tell("first")
    await eventually(lambda: server.messages)
    for _ in range(100):
        tell("more")
    server.answering.set()
    await eventually(lambda: len(server.messages) > QUEUE_LIMIT)
    tell("last")
    await eventually(lambda: "Last" in server.messages)
    assert len(server.messages) == QUEUE_LIMIT + 2


async def test_a_failure_is_logged_without_the_url(server, alerts, caplog):
    caplog.set_level(logging.DEBUG)
    server.status = 500
    with capture_logs() as logs:
        alerts.watch(CASEYS_TURN, (), ())
        await eventually(lambda: logs)
    assert logs[0]["event"].startswith("Could not notify 'kitchen'")
    assert not [r for r in caplog.records if "hush" in r.getMessage() and "aiohttp" not in r.name]


async def test_a_seat_opts_in_to_one_of_the_owners_servers_only(start_server, server):
    served = await start_server(notify=server.notify)
    casey, host = await served.join("casey"), await served.host()
    assert (await served.call("GET", "/api/house"))[1]["alerts"] == ["kitchen"]
    for args in [(server.notify["kitchen"], "en"), ("kitchen", "xx"), ("kitchen",)]:
        assert await casey.tap("alert", *args) == "no-such-alert"
    assert await casey.tap("alert", "kitchen", "en") is None
    await served.stop()

    served = await start_server(served.data_dir, journal=served.journal, notify=server.notify)
    casey, host = await served.phone(casey.ticket), await served.host()
    assert casey.letter["alert"] == "kitchen"
    await host.tap("hand-over", "casey")
    assert (await served.join("casey")).letter["alert"] is None
