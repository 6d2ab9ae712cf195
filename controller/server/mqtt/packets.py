"""The parts of MQTT 3.1.1 that the relay and the embedded broker read or write themselves."""

import asyncio
import secrets
from typing import NamedTuple

CONNECT, PUBLISH, SUBSCRIBE, SUBACK = 1, 3, 8, 9

_PROTOCOL = b"\x00\x04MQTT\x04"
_CLEAN, _PASSWORD, _USER = 0x02, 0x40, 0x80
_LONGEST_KEEPALIVE = 600

WRONG_VERSION = b"\x20\x02\x00\x01"
"""The CONNACK that tells a client to fall back to 3.1.1."""
UNAVAILABLE = b"\x20\x02\x00\x03"


class ProtocolViolation(Exception):
    """The peer has broken the protocol or a limit, and is to be dropped."""


class WrongVersion(ProtocolViolation):
    pass


class Packet(NamedTuple):
    kind: int
    flags: int
    body: bytes

    def __bytes__(self) -> bytes:
        head = bytearray([self.kind << 4 | self.flags])
        left = len(self.body)
        while left > 0x7F:
            head.append(left & 0x7F | 0x80)
            left >>= 7
        return bytes([*head, left]) + self.body

    @property
    def topic(self) -> str:
        """The topic of a PUBLISH."""
        return _take_text(self.body)[0]

    @property
    def retain(self) -> bool:
        return bool(self.flags & 1)

    @property
    def filters(self) -> list[str]:
        """The topic filters of a SUBSCRIBE."""
        filters, rest = [], self.body[2:]
        while rest:
            text, rest = _take_text(rest)
            filters.append(text)
            rest = rest[1:]
        return filters


class PacketSplitter:
    """Cuts a stream into packets, and refuses a long one by its header alone."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def take(self) -> Packet | None:
        length = 0
        for index, byte in enumerate(self._buffer[1:5]):
            length |= (byte & 0x7F) << 7 * index
            if length > self._limit or (index == 3 and byte & 0x80):
                raise ProtocolViolation(f"a packet of more than {self._limit} bytes")
            if not byte & 0x80:
                return self._cut(index + 2, index + 2 + length)
        return None

    async def read(self, stream: asyncio.StreamReader) -> Packet:
        while (packet := self.take()) is None:
            if not (data := await stream.read(1 << 16)):
                raise ConnectionResetError
            self.feed(data)
        return packet

    def _cut(self, start: int, end: int) -> Packet | None:
        if len(self._buffer) < end:
            return None
        packet = Packet(self._buffer[0] >> 4, self._buffer[0] & 0xF, bytes(self._buffer[start:end]))
        del self._buffer[:end]
        return packet


class Connect(NamedTuple):
    """A CONNECT. `rest` follows the client id: the will, the user and the password."""

    flags: int
    keepalive: int
    rest: bytes

    @classmethod
    def parse(cls, packet: Packet) -> "Connect":
        if packet.kind != CONNECT or len(packet.body) < 12:
            raise ProtocolViolation("something other than CONNECT first")
        if not packet.body.startswith(_PROTOCOL):
            raise WrongVersion("a version other than MQTT 3.1.1")
        _, rest = _take_text(packet.body[10:])
        return cls(packet.body[7], int.from_bytes(packet.body[8:10]), rest)

    @property
    def idle_timeout(self) -> float:
        """The seconds without a packet after which the client is gone."""
        return 1.5 * min(self.keepalive or _LONGEST_KEEPALIVE, _LONGEST_KEEPALIVE)

    def with_account(self, user: str, password: str) -> "Connect":
        """With this account in place of the client's own, and without the client's will."""
        flags = (_USER if user else 0) | (_PASSWORD if password else 0)
        rest = b"".join(_text(part) for part in (user, password) if part)
        return Connect(flags, self.keepalive, rest)

    def packet(self, client_id: str) -> Packet:
        """Always asks for a clean session, so that no client gets another's queued messages."""
        head = _PROTOCOL + bytes([self.flags | _CLEAN]) + self.keepalive.to_bytes(2)
        return Packet(CONNECT, 0, head + _text(client_id) + self.rest)


def random_id() -> str:
    """A client id that nobody can guess, short enough for any broker."""
    return "hauntable" + secrets.token_hex(7)


def publish(topic: str, payload: bytes, retain: bool = False) -> Packet:
    return Packet(PUBLISH, retain, _text(topic) + payload)


def refuse(subscribe: Packet) -> Packet:
    return Packet(SUBACK, 0, subscribe.body[:2] + b"\x80" * len(subscribe.filters))


def _text(text: str) -> bytes:
    data = text.encode()
    return len(data).to_bytes(2) + data


def _take_text(data: bytes) -> tuple[str, bytes]:
    end = 2 + int.from_bytes(data[:2])
    if len(data) < end:
        raise ProtocolViolation("a packet that is cut short")
    try:
        return data[2:end].decode(), data[end:]
    except UnicodeError:
        raise ProtocolViolation("text that is not UTF-8") from None
