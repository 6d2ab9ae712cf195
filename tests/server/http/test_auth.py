"""Who gets a key."""

import asyncio

import pytest

from controller.server import limits
from controller.server.http import auth
from tests.server.clients import eventually


async def ask(house, **proof):
    status, answer = await house.call("POST", "/api/host", json=proof)
    return answer["seat"] if status == 200 else answer["reason"]


async def test_the_printed_link_makes_a_host_who_sees_no_seat(house):
    assert house.phones.links.table == f"{house.url}/table#host={house.password}"
    host = await house.host()
    assert host.letter["seat"] is None
    assert await host.tap("add", "ruth", "bot") is None
    assert await ask(house, password="0" * 32) == "not-host"
    assert await ask(house, password="å") == "not-host"
    assert await ask(house) == "not-host"


async def test_a_seat_is_no_way_to_the_hosts_key(house):
    assert (await house.call("POST", "/api/join", json={"seat": "host"}))[0] == 409
    assert (await house.join("casey")).ticket["password"] == ""


async def test_the_pin_makes_a_host_and_cannot_be_guessed_at_speed(open_house):
    house = await open_house(pin="0420")
    assert await ask(house, pin="0420") == "host"
    assert [await ask(house, pin="1111") for _ in range(4)] == ["wrong-pin"] * 4
    assert await ask(house, pin="0420") == "slow-down"
    assert await ask(house, password=house.password) == "host"
    house.now += 61
    assert await ask(house, pin="0420") == "host"


@pytest.mark.parametrize("pin", ["", " ", "0000"])
async def test_without_a_pin_none_is_right(house, pin):
    assert await ask(house, pin=pin) != "host"


async def test_a_press_of_confirm_makes_the_one_who_waits_a_host(house):
    def press(button):
        house.act(lambda now: house.table.press(button, now))

    press("confirm")
    async with house.http.ws_connect("/feed") as feed:
        waiting = asyncio.create_task(ask(house, press=True))
        while not (await feed.receive_json()).get("host_asked"):
            pass
    press("end-turn")
    assert await ask(house, press=True) == "press-awaited"
    press("confirm")
    assert await waiting == "host"


async def test_no_press_makes_no_host(house, monkeypatch):
    monkeypatch.setattr(auth, "PRESS_SECONDS", 0)
    assert await ask(house, press=True) == "no-press"


async def test_joining_is_rate_limited(house):
    async def join(seat):
        return (await house.call("POST", "/api/join", json={"seat": seat}))[0]

    assert {await join("nobody") for _ in range(limits.JOINS.burst)} == {409}
    assert await join("casey") == 429
    house.now += 2
    assert await join("casey") == 200


async def test_a_phone_takes_the_seat_of_a_child_who_has_none(house):
    host = await house.host()
    await host.tap("add", "ruth", "shared", "Lill")
    ruth = await house.join("ruth", shared=True)
    [player] = await eventually(lambda: ruth.letter["public"]["players"])
    assert (player["name"], player["control"]) == ("Lill", "shared")


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b'{"seat": 1}', b'{"seat": "casey", "x": 1}', b'{"seat": "\xff"}', b"[" * 9000],
    ids=lambda body: repr(body[:20]),
)
async def test_a_malformed_join_is_told_why(house, body):
    status, answer = await house.call("POST", "/api/join", data=body)
    assert (status, answer["reason"]) == (400, "bad-input")
    assert house.names == {}
