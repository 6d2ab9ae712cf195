"""All that overrides amqtt's broker or touches its private parts. amqtt is pinned for this reason.

Each method says what amqtt does without it. `tests/server/mqtt/test_amqtt_patches.py` shows that on
the stock class, so after an upgrade a failing test there names a patch that can probably go.
"""

from amqtt.broker import AMQTT_MAGIC_VALUE_RET_SUBSCRIBED as REFUSED
from amqtt.broker import Broker
from amqtt.contexts import ListenerConfig
from amqtt.session import Session

from controller.server import limits
from controller.server.mqtt import packets
from controller.server.mqtt.packets import ProtocolViolation

UNRELEASED = 32
"""How many QoS 2 messages a client may leave half sent."""


class PatchedBroker(Broker):
    """Delivers every message at QoS 0, by writing it straight to each subscriber's connection."""

    def backlog(self, client_id: str) -> int:
        """How many of a client's packets amqtt has read but not handled.

        amqtt discards them when the client disconnects, so the caller reads on only at 0.
        """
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
        """End the session of a client that has left. This replaces `_session_monitor`."""
        await self._cleanup_session(client_id)

    async def add_subscription(self, subscription: tuple[str, int], session: Session) -> int:
        """amqtt has no limit on subscriptions, and keeps a filter after its last unsubscribe."""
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
        """amqtt has no limit on retained topics, and each keeps its sender's session in memory."""
        retained = self._retained_messages
        if topic_name in retained or len(retained) < limits.RETAINED_TOPICS:
            await super().retain_message(None, topic_name, data, qos)

    async def _authenticate(self, session: Session, _: ListenerConfig) -> bool:
        """amqtt refuses everyone unless a plugin is loaded. Here anyone may connect.

        Secrets are encrypted for each seat, so they do not depend on who can reach the broker.
        """
        return True

    async def _session_monitor(self) -> None:
        """amqtt wakes every second to look for ended sessions, even on an idle table."""

    async def _broadcast_message(
        self,
        session: Session | None,
        topic: str | None,
        data: bytes | bytearray | None,
        force_qos: int | None = None,
    ) -> None:
        """amqtt queues without limit, and awaits inside its loop over the subscriptions.

        If that await pauses, as it does with an access plugin, a client that leaves meanwhile
        breaks the loop and the message is lost. This version neither queues nor awaits.
        """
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
        """amqtt sends each new client the retained messages of everyone's subscriptions."""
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
