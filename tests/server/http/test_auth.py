"""Who gets a key."""

import asyncio

import pytest

from controller.server import limits
from controller.server.http import auth
from tests.server.clients import eventually


async def ask(served, **proof):
    status, answer = await served.call("POST", "/api/host", json=proof)
    return answer["seat"] if status == 200 else answer["reason"]


async def test_the_printed_link_makes_a_host_who_sees_no_seat(served):
    assert served.phones.links.table == f"{served.url}/table#host={served.password}"
    host = await served.host()
    assert host.letter["seat"] is None
    assert await host.tap("add", "ruth", "bot") is None
    assert await ask(served, password="0" * 32) == "not-host"
    assert await ask(served, password="å") == "not-host"
    assert await ask(served) == "not-host"


async def test_a_seat_is_no_way_to_the_hosts_key(served):
    assert (await served.call("POST", "/api/join", json={"seat": "host"}))[0] == 409
    assert (await served.join("casey")).ticket["password"] == ""


async def test_the_pin_makes_a_host_and_cannot_be_guessed_at_speed(start_server):
    served = await start_server(pin="0420")
    assert await ask(served, pin="0420") == "host"
    assert [await ask(served, pin="1111") for _ in range(4)] == ["wrong-pin"] * 4
    assert await ask(served, pin="0420") == "slow-down"
    assert await ask(served, password=served.password) == "host"
    served.now += 61
    assert await ask(served, pin="0420") == "host"


@pytest.mark.parametrize("pin", ["", " ", "0000"])
async def test_without_a_pin_none_is_right(served, pin):
    assert await ask(served, pin=pin) != "host"


async def test_a_press_of_confirm_makes_the_one_who_waits_a_host(served):
    def press(button):
        served.act(lambda now: served.table.press(button, now))

    press("confirm")
    async with served.http.ws_connect("/feed") as feed:
        waiting = asyncio.create_task(ask(served, press=True))
        while not (await feed.receive_json()).get("host_asked"):
            pass
    press("end-turn")
    assert await ask(served, press=True) == "press-awaited"
    press("confirm")
    assert await waiting == "host"


async def test_no_press_makes_no_host(served, monkeypatch):
    monkeypatch.setattr(auth, "PRESS_SECONDS", 0)
    assert await ask(served, press=True) == "no-press"


async def test_joining_is_rate_limited(served):
    async def join(seat):
        return (await served.call("POST", "/api/join", json={"seat": seat}))[0]

    assert {await join("nobody") for _ in range(limits.JOINS.burst)} == {409}
    assert await join("casey") == 429
    served.now += 2
    assert await join("casey") == 200


async def test_a_phone_takes_the_seat_of_a_child_who_has_none(served):
    host = await served.host()
    await host.tap("add", "ruth", "shared", "Lill")
    ruth = await served.join("ruth", shared=True)
    [player] = await eventually(lambda: ruth.letter["public"]["players"])
    assert (player["name"], player["control"]) == ("Lill", "shared")


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b'{"seat": 1}', b'{"seat": "casey", "x": 1}', b'{"seat": "\xff"}', b"[" * 9000],
    ids=lambda body: repr(body[:20]),
)
async def test_a_malformed_join_is_told_why(served, body):
    status, answer = await served.call("POST", "/api/join", data=body)
    assert (status, answer["reason"]) == (400, "bad-input")
    assert served.names == {}
