"""`/mqtt` lets a page read this table's topics, and write commands."""

import asyncio
import json

import pytest
from aiohttp import WSServerHandshakeError
from paho.mqtt import subscribe

from controller.server import limits
from controller.server.mqtt.packets import Packet
from tests.server.clients import Mqtt, eventually, text


async def test_an_ordinary_client_reads_the_state(any_house):
    def read():
        topic, port = any_house.root + "state", any_house.phones.port
        return subscribe.simple(topic, hostname="127.0.0.1", port=port, transport="websockets")

    assert json.loads((await asyncio.to_thread(read)).payload)["stage"] == "lobby"


async def test_only_this_tables_topics_can_be_read(any_house):
    page, bystander = await any_house.relayed(), await any_house.bystander()
    for topic in ("#", "hauntable/#", "hauntable/+/state", "hauntable/table2/#", "$SYS/#"):
        assert await page.subscribe(topic) == 0x80
    assert await page.subscribe(any_house.root + "event") == 0
    await bystander.publish("hauntable/table2/state", b"theirs")
    await bystander.publish(any_house.root + "event", b"ours")
    assert await eventually(lambda: page.messages) == [(any_house.root + "event", b"ours", False)]


@pytest.mark.parametrize(
    ("topic", "retain"),
    [
        ("hauntable/table/state", False),
        ("hauntable/table/seat/casey/view", False),
        ("hauntable/other/seat/casey/command", False),
        ("hauntable/table/seat/casey/command\n", False),
        ("hauntable/table/seat/casey/command", True),
    ],
)
async def test_only_commands_can_be_published(house, topic, retain):
    page, bystander = await house.relayed(), await house.bystander("#")
    await page.publish(topic, b"forged", retain)
    await page.dropped()
    await bystander.ping()
    assert "only commands" in page.goodbye
    assert b"forged" not in bystander.on(topic)


async def test_a_page_leaves_no_will_and_takes_nobodys_id(any_house):
    state = any_house.root + "state"
    first = await any_house.relayed(client_id="same")
    await first.subscribe(state)
    second = await any_house.relayed(client_id="same", will=(state, "forged"))
    await second.close()
    await any_house.join("casey", "Ann")
    await eventually(lambda: b"Ann" in first.on(state)[-1])
    assert b"forged" not in first.on(state)


async def test_a_packet_may_span_messages_but_not_pass_the_limit(house):
    page = await house.relayed()
    await page.write(b"\xc0")
    assert (await page.ask(b"\x00")).kind == 13
    await page.write(b"\x30\x81\x20")
    await page.dropped()
    assert page.goodbye == "a packet of more than 4096 bytes"


async def test_a_flood_is_cut_off_and_the_game_goes_on(house):
    casey, page = await house.join("casey"), await house.relayed()
    await page.write(b"\xc0\x00" * (limits.PACKETS.burst + 1))
    await page.dropped()
    assert page.goodbye == "too many packets a second"
    assert await casey.tap("rename", "Ann") is None


async def test_a_silent_page_is_dropped(house, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE", 0.2)
    await (await Mqtt.over_relay(house.http)).dropped()


async def test_a_page_that_stops_reading_is_dropped(open_house, monkeypatch):
    monkeypatch.setattr(limits, "RELAYS", 1)
    house = await open_house()
    page, bystander = await house.relayed(), await house.bystander()
    await page.subscribe(house.root + "event")
    page.listening.cancel()
    monkeypatch.setattr(limits, "PATIENCE", 0.5)

    async def is_crowded():
        try:
            await (await house.http.ws_connect("/mqtt")).close()
        except WSServerHandshakeError as refusal:
            return refusal.status == 503
        return False

    assert await is_crowded()
    async with asyncio.timeout(60):
        while await is_crowded():
            await bystander.publish(house.root + "event", bytes(200_000))
            await bystander.ping()


async def test_mqtt_5_is_told_to_fall_back(house):
    page = await Mqtt.over_relay(house.http)
    connack = await page.ask(Packet(1, 0, text("MQTT") + b"\x05\x02\x00\x00\x00" + text("")))
    assert connack.body == b"\x00\x01"
    await page.dropped()


async def test_a_plain_get_is_told_what_this_is(house):
    status, answer = await house.call("GET", "/mqtt")
    assert (status, answer["reason"]) == (400, "bad-input")
