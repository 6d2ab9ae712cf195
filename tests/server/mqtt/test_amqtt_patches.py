"""Each patch's scenario, run on stock amqtt and on our broker.

If stock amqtt stops showing a fault after an upgrade, that patch can probably go.
"""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import NamedTuple

import pytest
from amqtt.broker import Broker
from amqtt.contexts import BrokerConfig, ListenerConfig, ListenerType

from controller.server import limits
from controller.server.mqtt import packets
from controller.server.mqtt.amqtt_patches import PatchedBroker
from controller.server.mqtt.embedded import EmbeddedBroker
from controller.server.mqtt.packets import Packet
from tests.server.clients import Mqtt, eventually, text

ANONYMOUS = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}
ACCESS_LIST = ANONYMOUS | {"amqtt.plugins.topic_checking.TopicTabooPlugin": {}}


def configured(kind, plugins):
    listeners = {"default": ListenerConfig(type=ListenerType.EXTERNAL)}
    return kind(BrokerConfig(listeners=listeners, plugins=dict(plugins)))


class Running(NamedTuple):
    amqtt: Broker
    port: int
    stack: AsyncExitStack

    async def client(self):
        client = await Mqtt.over_tcp(self.port)
        self.stack.push_async_callback(client.close)
        return client

    async def connect(self, *topics):
        client = await self.client()
        assert await client.connect() == 0
        for topic in topics:
            await client.subscribe(topic)
        return client


@asynccontextmanager
async def stock(plugins):
    amqtt = configured(Broker, plugins)
    await amqtt.start()
    serve = partial(amqtt.stream_connected, listener_name="default")
    async with AsyncExitStack() as stack:
        stack.push_async_callback(amqtt.shutdown)
        server = await asyncio.start_server(serve, "127.0.0.1", 0)
        stack.callback(server.close)
        yield Running(amqtt, server.sockets[0].getsockname()[1], stack)


@asynccontextmanager
async def ours(plugins):
    broker = EmbeddedBroker()
    broker._amqtt = configured(PatchedBroker, plugins)
    await broker.start()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(broker.stop)
        yield Running(broker._amqtt, await broker.listen("127.0.0.1", 0), stack)


async def received_so_far(broker, reader):
    """What `reader` has been sent on `news`, once a later message has got through."""
    await (await broker.connect()).publish("news", b"last")
    await eventually(lambda: b"last" in reader.on("news"))
    return reader.on("news")[:-1]


async def grants_too_many_subscriptions(broker):
    client = await broker.connect(*(f"own/{n}" for n in range(limits.SUBSCRIPTIONS)))
    return await client.subscribe("one/more") != 0x80


async def keeps_unsubscribed_filters(broker):
    client = await broker.connect("old")
    await client.ask(Packet(10, 2, b"\0\2" + text("old")))
    await client.subscribe("new")
    return "old" in broker.amqtt.subscriptions


async def retains_too_many_topics(broker):
    for number in range(limits.RETAINED_TOPICS + 1):
        await broker.amqtt.retain_message(None, f"kept/{number}", b"x")
    return len(broker.amqtt.retained_messages) > limits.RETAINED_TOPICS


async def keeps_a_retained_message_s_sender(broker):
    await (await broker.connect()).publish("kept", b"x", retain=True)
    retained = await eventually(lambda: broker.amqtt.retained_messages.get("kept"))
    return retained.source_session is not None


async def refuses_everyone(broker):
    return await (await broker.client()).connect() != 0


async def polls_while_idle(broker):
    await asyncio.sleep(0)
    return not broker.amqtt._session_monitor_task.done()


async def loses_messages_when_others_leave(broker):
    for number in range(5):
        await broker.connect("+", f"own/{number}")
    leavers = list(broker.amqtt.sessions)
    reader = await broker.connect("news")
    for leaver in leavers:
        await broker.amqtt.internal_message_broadcast("news", b"boo")
        await broker.amqtt._cleanup_session(leaver)
    return len(await received_so_far(broker, reader)) < len(leavers)


async def sends_retained_messages_unasked(broker):
    await broker.connect("kept")
    await broker.amqtt.retain_message(None, "kept", b"private")
    newcomer = await broker.connect("other")
    return bool(newcomer.on("kept"))


async def drops_messages_sent_before_a_disconnect(broker):
    reader, sender = await broker.connect("news"), await broker.connect()
    await sender.write(bytes(packets.publish("news", b"boo")) * 20 + bytes(Packet(14, 0, b"")))
    await sender.dropped()
    return len(await received_so_far(broker, reader)) < 20


FAULTS = [
    ("add_subscription", grants_too_many_subscriptions, ANONYMOUS),
    ("add_subscription", keeps_unsubscribed_filters, ANONYMOUS),
    ("retain_message", retains_too_many_topics, ANONYMOUS),
    ("retain_message", keeps_a_retained_message_s_sender, ANONYMOUS),
    ("_authenticate", refuses_everyone, {}),
    ("_session_monitor", polls_while_idle, ANONYMOUS),
    ("_broadcast_message", loses_messages_when_others_leave, ACCESS_LIST),
    ("_publish_retained_messages_for_subscription", sends_retained_messages_unasked, ANONYMOUS),
    ("backlog", drops_messages_sent_before_a_disconnect, ANONYMOUS),
]


@pytest.mark.parametrize(
    ("has_fault", "plugins"), [pytest.param(*each[1:], id=each[1].__name__) for each in FAULTS]
)
async def test_stock_amqtt_has_the_fault_and_ours_does_not(has_fault, plugins):
    async with stock(plugins) as broker:
        assert await has_fault(broker)
    async with ours(plugins) as broker:
        assert not await has_fault(broker)


def test_every_override_has_a_scenario():
    methods = {name for name, each in vars(PatchedBroker).items() if callable(each)}
    assert methods & set(dir(Broker)) == {name for name, *_ in FAULTS} - {"backlog"}
