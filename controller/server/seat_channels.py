"""The sealed post between the table and each seat. It touches no socket."""

import secrets
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import msgspec
import structlog
from msgspec.json import encode

from controller.rules.errors import Refused
from controller.server import limits
from controller.server.keys import NONCE_BYTES, Keyring, Keys, seal, unseal
from controller.server.limits import Clock, Throttle
from controller.server.messages import (
    CommandMessage,
    Heartbeat,
    HelloMessage,
    RevokedMessage,
    ViewMessage,
)
from controller.server.mqtt.topics import Topics
from controller.server.notifications import Alerts
from controller.table.commands import HOST, Command, Reply
from controller.table.core import Table
from controller.table.views import PublicView

log = structlog.get_logger()

Act = Callable[[Callable[[float], object]], None]
"""Calls what it is given with the time, and then publishes what the table made of it."""

SECRET_ROOM = 6 * 1024
"""Room in every letter for what its seat alone knows."""
BEAT_ROOM = 2 * 1024
FRESH_SECONDS = 60
"""An order is taken for this long after its stamp, and only once."""
PRESENT_SECONDS = 25.0
KEPT_REPLIES = 8

_decode = msgspec.json.Decoder(HelloMessage | CommandMessage).decode


@dataclass
class _Channel:
    seat: str
    token: str
    keys: Keys
    replies: deque[Reply] = field(default_factory=lambda: deque(maxlen=KEPT_REPLIES))
    taken: dict[bytes, int] = field(default_factory=dict)
    """The nonces of orders that are still fresh, with when each came."""
    present_until: float = 0.0


class SeatChannels:
    def __init__(
        self,
        table: Table,
        act: Act,
        keyring: Keyring,
        topics: Topics,
        alerts: Alerts,
        send: Callable[[str, bytes], None],
        clock: Clock,
    ) -> None:
        self._table = table
        self._act = act
        self._keyring = keyring
        self._topics = topics
        self._alerts = alerts
        self._send = send
        self._clock = clock
        self._began = clock()
        self._run = secrets.token_hex(8)
        self._number = 0
        self._lines: dict[str, _Channel] = {}
        self._throttle = Throttle(limits.COMMANDS, clock)

    @property
    def tokens(self) -> dict[str, str]:
        return {seat: line.token for seat, line in self._lines.items()}

    @property
    def present(self) -> tuple[str, ...]:
        now = self._clock()
        awake = (seat for seat, line in self._lines.items() if line.present_until > now)
        return tuple(seat for seat in awake if seat != HOST)

    def publish(self, public: PublicView, replies: Iterable[tuple[str, Reply]] = ()) -> None:
        """Write to everyone, so that who is written to says nothing."""
        for sender, reply in replies:
            if sender in self._lines:
                self._lines[sender].replies.append(reply)
        self._match_lines(public)
        self._number += 1
        for line in self._lines.values():
            self._write_letter(line, public)

    def receive(self, topic: str, payload: bytes) -> None:
        line = self._lines.get(self._topics.commander(topic) or "")
        json = line and unseal(line.keys.command, topic, payload)
        if not line or not json:
            log.debug("Ignored a command that no seat has sealed", topic=topic)
            return
        try:
            message = _decode(json)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            log.debug("Ignored a malformed command", seat=line.seat)
            return
        if isinstance(message, HelloMessage):
            self._greet(line, message)
        elif self._is_fresh(line, message, payload[:NONCE_BYTES]):
            self._obey(line, message, payload[:NONCE_BYTES])

    def _match_lines(self, public: PublicView) -> None:
        tokens = {player.seat: player.token for player in public.players if player.token}
        tokens[HOST] = ""
        for seat, line in list(self._lines.items()):
            if tokens.get(seat) != line.token:
                self._write(line, RevokedMessage(tuple(line.replies)), BEAT_ROOM)
                del self._lines[seat]
        for seat, token in tokens.items():
            if seat not in self._lines:
                self._lines[seat] = _Channel(seat, token, self._keyring.keys(seat, token))

    def _greet(self, line: _Channel, hello: HelloMessage) -> None:
        # Counted apart, since anyone on the broker can repeat a hello.
        if not self._throttle.allows(f"{line.seat} hello"):
            return
        now = self._clock()
        line.present_until = now + PRESENT_SECONDS if hello.awake else 0.0
        if (hello.run, hello.number) == (self._run, self._number):
            self._write_beat(line, hello.hello)
        else:
            self._write_letter(line, self._table.public(now), hello.hello)

    def _is_fresh(self, line: _Channel, order: CommandMessage, nonce: bytes) -> bool:
        """Anyone on the broker can send a copy, which must not even cost the seat a refusal."""
        stamp = self._stamp()
        oldest = stamp - FRESH_SECONDS
        line.taken = {each: came for each, came in line.taken.items() if came >= oldest}
        return order.run == self._run and oldest <= order.stamp <= stamp and nonce not in line.taken

    def _obey(self, line: _Channel, order: CommandMessage, nonce: bytes) -> None:
        if not self._throttle.allows(line.seat):
            self._refuse(line, order, Refused("slow-down"))
            return
        line.taken[nonce] = self._stamp()
        if any(reply.id == order.id for reply in line.replies):
            self._write_beat(line)
        elif order.verb == "alert":
            self._choose_alert(line, order)
        else:
            command = Command(order.id, line.seat, order.verb, order.args, order.prompt)
            self._act(lambda now: self._table.command(command, now))

    def _choose_alert(self, line: _Channel, order: CommandMessage) -> None:
        try:
            self._alerts.choose(line.token, order.args, self.tokens.values())
        except Refused as refusal:
            self._refuse(line, order, refusal)
        else:
            self.publish(self._table.public(self._clock()), [(line.seat, Reply(order.id))])

    def _refuse(self, line: _Channel, order: CommandMessage, refusal: Refused) -> None:
        line.replies.append(Reply(order.id, refusal.reason, refusal.text))
        self._write_beat(line)

    def _write_beat(self, line: _Channel, hello: str = "") -> None:
        beat = Heartbeat(self._run, self._number, self._stamp(), hello, tuple(line.replies))
        self._write(line, beat, BEAT_ROOM)

    def _write_letter(self, line: _Channel, public: PublicView, hello: str = "") -> None:
        now = self._clock()
        seat = None if line.seat == HOST else self._table.seat(line.seat, now)
        host = self._table.host(now) if line.seat == HOST else None
        letter = ViewMessage(
            *(self._run, self._number, self._stamp(), hello, tuple(line.replies)),
            *(public, self.present, seat, host, self._alerts.label(line.token)),
        )
        # The room is reckoned from nothing secret: what is legal never depends on a secret, and
        # the host has none. A seat's own view of the game may repeat all of the public one.
        known = encode((public, public.play, seat.choices if seat else host))
        self._write(line, letter, (len(known) // 1024 + 1) * 1024 + SECRET_ROOM)

    def _write(self, line: _Channel, message: Heartbeat | RevokedMessage, room: int) -> None:
        topic = self._topics.view(line.seat)
        self._send(topic, seal(line.keys.view, topic, encode(message), room))

    def _stamp(self) -> int:
        return int(self._clock() - self._began)
