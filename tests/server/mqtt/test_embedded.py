"""Each of amqtt's faults is harmless."""

import asyncio
import gc
import socket

import psutil
import pytest
from paho.mqtt import publish

from controller.server import limits
from controller.server.mqtt.embedded import EmbeddedBroker
from controller.server.mqtt.packets import Packet
from tests.server.clients import Mqtt, eventually, text


@pytest.fixture
async def broker():
    broker = EmbeddedBroker()
    await broker.start()
    broker.port = await broker.listen("127.0.0.1", 0)
    yield broker
    await broker.stop()


@pytest.fixture
async def connect(broker):
    clients = []

    async def connect_(*topics, **options):
        clients.append(client := await Mqtt.over_tcp(broker.port))
        assert await client.connect(**options) == 0
        for topic in topics:
            await client.subscribe(topic)
        return client

    yield connect_
    for client in clients:
        await client.close()


async def test_it_listens_on_loopback_only_unless_asked(start_server):
    def listening():
        sockets = psutil.Process().net_connections()
        return {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN}

    before = listening()
    await start_server(mqtt_port=None)
    assert [address.ip for address in listening() - before] == ["127.0.0.1", "127.0.0.1"]


async def test_a_new_client_gets_only_the_retained_messages_that_it_asks_for(connect):
    first = await connect("kept/#")
    await first.publish("kept/a", b"a", retain=True)
    await first.publish("kept/b", b"b", retain=True)
    await first.ping()
    second = await connect("kept/b")
    await second.ping()
    assert second.messages == [("kept/b", b"b", True)]


async def test_no_message_is_lost_while_others_come_and_go(connect):
    steady, sender = await connect("news"), await connect()
    leavers = [await connect("news", f"own/{number}") for number in range(20)]
    for number in range(200):
        await sender.publish("news", b"%d" % number)
        if number % 10 == 0:
            await leavers.pop().close()
            await asyncio.sleep(0)
    await eventually(lambda: len(steady.messages) == 200)
    assert steady.on("news") == [b"%d" % number for number in range(200)]


@pytest.mark.parametrize("clean", [True, False])
async def test_using_anothers_id_neither_cuts_it_off_nor_inherits_from_it(connect, clean):
    first = await connect("news", client_id="same", clean=clean)
    second = await connect(client_id="same", clean=clean)
    await second.publish("news", b"boo")
    await eventually(lambda: first.messages)
    await second.ping()
    assert second.messages == []


@pytest.mark.parametrize("qos", [0, 1, 2])
async def test_a_message_sent_just_before_goodbye_arrives(broker, connect, qos):
    reader = await connect("news")
    await asyncio.to_thread(
        publish.single, "news", "boo", qos, hostname="127.0.0.1", port=broker.port
    )
    assert await eventually(lambda: reader.on("news")) == [b"boo"]


async def test_a_silent_client_is_dropped_and_its_will_is_sent(connect):
    reader = await connect("wills")
    silent = await connect(keepalive=1, will=("wills", "gone"))
    await silent.dropped()
    assert await eventually(lambda: reader.on("wills")) == [b"gone"]


async def test_a_long_packet_is_refused_by_its_header(connect):
    client = await connect()
    await client.write(b"\x30\xff\xff\xff\x7f")
    await client.dropped()


async def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(connect):
    sender = await connect("wills")
    stalled = await connect("flood", will=("wills", "gone"))
    stalled.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    stalled.transport.pause_reading()
    for _ in range(200):
        await sender.publish("flood", bytes(200_000))
        await sender.ping()
        if sender.messages:
            break
    assert await eventually(lambda: sender.on("wills")) == [b"gone"]


async def test_unfinished_messages_subscriptions_and_retained_topics_are_bounded(connect):
    client = await connect()
    granted = [await client.subscribe(f"own/{n}") for n in range(limits.SUBSCRIPTIONS + 1)]
    assert granted == [0] * limits.SUBSCRIPTIONS + [0x80]

    for number in range(limits.RETAINED_TOPICS + 5):
        await client.publish(f"kept/{number}", b"x", retain=True)
    await client.ping()
    reader = await connect("kept/#")
    await reader.ping()
    assert len(reader.messages) == limits.RETAINED_TOPICS

    await client.write(
        b"".join(bytes(Packet(3, 4, text("a") + bytes([0, n]))) for n in range(1, 99))
    )
    await client.dropped()


async def test_one_client_too_many_is_told_so(broker, connect, monkeypatch):
    monkeypatch.setattr(limits, "BROKER_CLIENTS", 1)
    await connect()
    reader, writer = await asyncio.open_connection("127.0.0.1", broker.port)
    assert await reader.read() == b"\x20\x02\x00\x03"
    writer.close()


@pytest.mark.parametrize(
    "garbage",
    [b"\x00\x00", b"\x30\x01\x00", b"\x30\x04\x00\x09ab", b"\x82\x01\x00", b"\x30\x04\x00\x02$a"],
)
@pytest.mark.parametrize("connected", [True, False])
async def test_a_malformed_packet_costs_only_its_sender(broker, connect, garbage, connected):
    steady = await connect("news")
    client = await connect() if connected else await Mqtt.over_tcp(broker.port)
    await client.write(garbage)
    await client.dropped()
    await steady.publish("news", b"boo")
    assert await eventually(lambda: steady.on("news")) == [b"boo"]


async def test_clients_that_have_left_leave_nothing_behind(connect):
    from amqtt.session import Session

    def left_over():
        gc.collect()
        return len(asyncio.all_tasks()), sum(type(each) is Session for each in gc.get_objects())

    tasks, sessions = left_over()
    for number in range(10):
        client = await connect(f"own/{number}", client_id=f"phone{number}", clean=False)
        await client.close()
    await eventually(lambda: len(asyncio.all_tasks()) <= tasks)
    assert left_over()[1] <= sessions
