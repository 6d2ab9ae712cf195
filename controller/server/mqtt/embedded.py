"""The broker that needs no installing: amqtt, behind our own sockets.

amqtt never listens by itself, and sees each client through a `_Client`, which brings the limits
that it lacks. `_Amqtt` mends the rest.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import structlog
from amqtt.adapters import ReaderAdapter, WriterAdapter
from amqtt.broker import AMQTT_MAGIC_VALUE_RET_SUBSCRIBED as REFUSED
from amqtt.broker import Broker
from amqtt.contexts import BrokerConfig, ListenerConfig, ListenerType
from amqtt.session import Session

from controller.server import limits
from controller.server.mqtt import packets
from controller.server.mqtt.packets import Connect, PacketSplitter, ProtocolViolation, WrongVersion
from controller.server.sockets import listen

log = structlog.get_logger()

UNRELEASED = 32
"""How many QoS 2 messages a client may leave half sent."""


class EmbeddedBroker:
    def __init__(self) -> None:
        # They narrate every connection, and warn of each phone that falls asleep.
        for name in ("amqtt", "transitions"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        listener = ListenerConfig(type=ListenerType.EXTERNAL)
        self._amqtt = _Amqtt(BrokerConfig(listeners={"default": listener}, plugins={}))
        self._servers: list[asyncio.Server] = []
        self._clients: dict[asyncio.StreamWriter, asyncio.Task[None]] = {}

    async def start(self) -> None:
        await self._amqtt.start()

    async def listen(self, host: str, port: int) -> int:
        sock = listen(host, port, "--mqtt-port")
        self._servers.append(await asyncio.start_server(self._accept, sock=sock))
        return int(sock.getsockname()[1])

    async def stop(self) -> None:
        for server in self._servers:
            server.close()
        for writer in self._clients:
            writer.transport.abort()
        await asyncio.gather(*self._clients.values())
        await self._amqtt.shutdown()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._clients) >= limits.BROKER_CLIENTS:
            writer.write(packets.UNAVAILABLE)
            writer.close()
        else:
            self._clients[writer] = asyncio.create_task(self._serve(reader, writer))

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        client = _Client(reader, writer, self._amqtt.backlog)
        session = asyncio.create_task(self._amqtt.external_connected(client, client, "default"))
        session.add_done_callback(lambda _: writer.close())
        with suppress(OSError):
            await writer.wait_closed()
        # amqtt sends the will now, unless the client left so early that it has not noticed.
        await asyncio.wait([session], timeout=1)
        session.cancel()
        await asyncio.gather(session, return_exceptions=True)
        await self._amqtt.forget(client.id)
        del self._clients[writer]


class _Client(ReaderAdapter, WriterAdapter):
    """Hands amqtt one bounded packet at a time, under an id that no other client can take."""

    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        backlog: Callable[[str], int],
    ) -> None:
        self.id = packets.random_id()
        self._reader = reader
        self._writer = writer
        self._backlog = backlog
        self._splitter = PacketSplitter(limits.PACKET_BYTES)
        self._connect: Connect | None = None
        self._unread = b""

    async def read(self, n: int = -1) -> bytes:
        try:
            if n and not self._unread:
                self._unread = await self._next_packet()
            if n > len(self._unread):
                raise ProtocolViolation("a packet that is cut short")
        except (ProtocolViolation, OSError) as error:
            log.debug(f"The broker lost a client: {error!r}")
            if isinstance(error, WrongVersion):
                self.write(packets.WRONG_VERSION)
            await self.close()
            raise asyncio.IncompleteReadError(b"", n) from error
        data, self._unread = self._unread[:n], self._unread[n:]
        return data

    async def _next_packet(self) -> bytes:
        # amqtt's queues have no bound, and it drops what is in them when the client says goodbye.
        await asyncio.sleep(0)
        while self._backlog(self.id) and not self._writer.is_closing():
            await asyncio.sleep(0)
        async with asyncio.timeout(self._connect.silence if self._connect else limits.PATIENCE):
            packet = await self._splitter.read(self._reader)
        if self._connect:
            return bytes(packet)
        self._connect = Connect.parse(packet)
        return bytes(self._connect._replace(keepalive=0).packet(self.id))

    def write(self, data: bytes) -> None:
        if self._writer.transport.get_write_buffer_size() > limits.BACKLOG_BYTES:
            self._writer.transport.abort()
        if not self._writer.is_closing():
            self._writer.write(data)

    async def close(self) -> None:
        self._writer.transport.abort()

    async def drain(self) -> None:
        """Nobody waits for a slow client: `write` drops it."""

    def feed_eof(self) -> None:
        self._reader.feed_eof()

    def get_peer_info(self) -> tuple[str, int]:
        return self.id, 0

    def get_ssl_info(self) -> None:
        return None


class _Amqtt(Broker):
    """Delivers at QoS 0 and without a pause, so that nothing queues and nothing changes midway."""

    def backlog(self, client_id: str) -> int:
        if client_id not in self._sessions:
            return 0
        session, handler = self._sessions[client_id]
        if len(session.inflight_in) > UNRELEASED:
            raise ProtocolViolation("too many unfinished messages")
        return (
            session.delivered_message_queue.qsize()
            + handler._pending_subscriptions.qsize()
            + handler._pending_unsubscriptions.qsize()
        )

    async def forget(self, client_id: str) -> None:
        await self._cleanup_session(client_id)

    async def add_subscription(self, subscription: tuple[str, int], session: Session) -> int:
        # Unsubscribing leaves the filter behind.
        self._subscriptions = {topic: held for topic, held in self._subscriptions.items() if held}
        count = sum(self._subscribes(session, topic) for topic in self._subscriptions)
        if count >= limits.SUBSCRIPTIONS:
            return REFUSED
        return await super().add_subscription((subscription[0], 0), session)

    async def retain_message(
        self,
        source_session: Session | None,
        topic_name: str | None,
        data: bytes | bytearray | None,
        qos: int | None = None,
    ) -> None:
        retained = self._retained_messages
        if topic_name in retained or len(retained) < limits.RETAINED_TOPICS:
            await super().retain_message(None, topic_name, data, qos)

    async def _authenticate(self, session: Session, _: ListenerConfig) -> bool:
        """Anyone may connect. Its access lists leak, so secrets are sealed instead."""
        return True

    async def _session_monitor(self) -> None:
        """Would wake every second. `forget` ends each session instead."""

    async def _broadcast_message(
        self,
        session: Session | None,
        topic: str | None,
        data: bytes | bytearray | None,
        force_qos: int | None = None,
    ) -> None:
        if not topic:
            return
        packet = bytes(packets.publish(topic, bytes(data or b"")))
        matching = (
            held for each, held in self._subscriptions.items() if self._matches(topic, each)
        )
        for client_id in {subscriber.client_id for held in matching for subscriber, _ in held}:
            self._write(client_id, packet)

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        # amqtt calls this with everyone's subscriptions for each client that connects.
        if not self._subscribes(session, subscription[0]):
            return
        for topic, message in self._retained_messages.items():
            if self._matches(topic, subscription[0]):
                packet = packets.publish(topic, bytes(message.data), retain=True)
                self._write(session.client_id, bytes(packet))

    def _subscribes(self, session: Session, topic: str) -> bool:
        return any(subscriber is session for subscriber, _ in self._subscriptions.get(topic, ()))

    def _write(self, client_id: str | None, packet: bytes) -> None:
        if client_id in self._sessions and (writer := self._sessions[client_id][1].writer):
            writer.write(packet)
