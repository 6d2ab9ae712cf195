"""`/mqtt` lets a page read this table's topics, and write commands."""

import asyncio
import json

import pytest
from aiohttp import WSServerHandshakeError
from paho.mqtt import subscribe

from controller.server import limits
from controller.server.mqtt.packets import Packet
from tests.server.clients import Mqtt, eventually, text


async def test_an_ordinary_client_reads_the_state(served_on_any_broker):
    def read():
        topic, port = served_on_any_broker.root + "state", served_on_any_broker.phones.port
        return subscribe.simple(topic, hostname="127.0.0.1", port=port, transport="websockets")

    assert json.loads((await asyncio.to_thread(read)).payload)["stage"] == "lobby"


async def test_only_this_tables_topics_can_be_read(served_on_any_broker):
    page, bystander = await served_on_any_broker.relayed(), await served_on_any_broker.bystander()
    for topic in ("#", "hauntable/#", "hauntable/+/state", "hauntable/table2/#", "$SYS/#"):
        assert await page.subscribe(topic) == 0x80
    assert await page.subscribe(served_on_any_broker.root + "event") == 0
    await bystander.publish("hauntable/table2/state", b"theirs")
    await bystander.publish(served_on_any_broker.root + "event", b"ours")
    assert await eventually(lambda: page.messages) == [
        (served_on_any_broker.root + "event", b"ours", False)
    ]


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
async def test_only_commands_can_be_published(served, topic, retain):
    page, bystander = await served.relayed(), await served.bystander("#")
    await page.publish(topic, b"forged", retain)
    await page.dropped()
    await bystander.ping()
    assert "only commands" in page.goodbye
    assert b"forged" not in bystander.on(topic)


async def test_a_page_leaves_no_will_and_takes_nobodys_id(served_on_any_broker):
    state = served_on_any_broker.root + "state"
    first = await served_on_any_broker.relayed(client_id="same")
    await first.subscribe(state)
    second = await served_on_any_broker.relayed(client_id="same", will=(state, "forged"))
    await second.close()
    await served_on_any_broker.join("casey", "Ann")
    await eventually(lambda: b"Ann" in first.on(state)[-1])
    assert b"forged" not in first.on(state)


async def test_a_packet_may_span_messages_but_not_pass_the_limit(served):
    page = await served.relayed()
    await page.write(b"\xc0")
    assert (await page.ask(b"\x00")).kind == 13
    await page.write(b"\x30\x81\x20")
    await page.dropped()
    assert page.goodbye == "a packet of more than 4096 bytes"


async def test_a_flood_is_cut_off_and_the_game_goes_on(served):
    casey, page = await served.join("casey"), await served.relayed()
    await page.write(b"\xc0\x00" * (limits.PACKETS.burst + 1))
    await page.dropped()
    assert page.goodbye == "too many packets a second"
    assert await casey.tap("rename", "Ann") is None


async def test_a_silent_page_is_dropped(served, monkeypatch):
    monkeypatch.setattr(limits, "PEER_TIMEOUT", 0.2)
    await (await Mqtt.over_relay(served.http)).dropped()


async def test_a_page_that_stops_reading_is_dropped(start_server, monkeypatch):
    monkeypatch.setattr(limits, "RELAYS", 1)
    served = await start_server()
    page, bystander = await served.relayed(), await served.bystander()
    await page.subscribe(served.root + "event")
    page.listening.cancel()
    monkeypatch.setattr(limits, "PEER_TIMEOUT", 0.5)

    async def is_crowded():
        try:
            await (await served.http.ws_connect("/mqtt")).close()
        except WSServerHandshakeError as refusal:
            return refusal.status == 503
        return False

    assert await is_crowded()
    async with asyncio.timeout(60):
        while await is_crowded():
            await bystander.publish(served.root + "event", bytes(200_000))
            await bystander.ping()


async def test_mqtt_5_is_told_to_fall_back(served):
    page = await Mqtt.over_relay(served.http)
    connack = await page.ask(Packet(1, 0, text("MQTT") + b"\x05\x02\x00\x00\x00" + text("")))
    assert connack.body == b"\x00\x01"
    await page.dropped()


async def test_a_plain_get_is_told_what_this_is(served):
    status, answer = await served.call("GET", "/mqtt")
    assert (status, answer["reason"]) == (400, "bad-input")
