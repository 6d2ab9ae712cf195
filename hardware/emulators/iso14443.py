"""ISO 14443A tags on the air: their states, and anticollision bit by bit, at 106 kbit/s."""

from hardware.emulators.air import Antenna, Tag

REPLY_DELAY_US = 91
POWER_UP_US = 2_500
POWER_DOWN_US = 1_000

_REQUEST = b"\x26"
_WAKE_UP = b"\x52"
_HALT = b"\x50\x00"
_CASCADE_TAG = b"\x88"
_SELECT_ALL_BITS = 0x70

_IDLE, _READY, _ACTIVE, _HALTED = range(4)


def air_us(bits: int) -> int:
    """Each byte carries a parity bit, and each frame a start and an end."""
    return (bits + bits // 8 + 2) * 944 // 100


def crc_a(data: bytes, preset: int = 0x6363) -> bytes:
    crc = preset
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x8408 if crc & 1 else crc >> 1
    return crc.to_bytes(2, "little")


def levels(uid: bytes) -> list[bytes]:
    """A UID as it is sent: four bytes at a time, with a mark before each unfinished level."""
    parts = [_CASCADE_TAG + uid[at : at + 3] for at in range(0, len(uid) - 4, 3)]
    parts.append(uid[-4:])
    return parts


def atqa(tag: Tag) -> int:
    return (len(levels(tag.uid)) - 1) << 6 | 0x04


def sak(tag: Tag) -> int:
    if tag.smart:
        return 0x20
    return 0x08 if len(tag.uid) == 4 else 0x00


class BitReply:
    """Bits as one number, the first sent lowest. `collision` is the first in dispute, or -1."""

    def __init__(self, value: int, bits: int, collision: int = -1, bad_parity: bool = False):
        self.value = value
        self.bits = bits
        self.collision = collision
        self.bad_parity = bad_parity


class _Card:
    """One powered tag. A frame that it does not expect sends it back to where it rested."""

    def __init__(self, tag: Tag) -> None:
        self.tag = tag
        self.state = _IDLE
        self._rests_in = _IDLE
        self._level = 0

    def hear(self, frame: bytes, bits: int, awake: bool) -> tuple[int, int] | None:
        if self.state in (_IDLE, _HALTED):
            called = frame == _WAKE_UP or (frame == _REQUEST and self.state == _IDLE)
            if not (bits == 7 and called and awake):
                return None
            self._rests_in, self.state, self._level = self.state, _READY, 0
            return atqa(self.tag), 16
        if self.state == _READY and bits >= 16 and frame[0] == 0x93 + 2 * self._level:
            return self._anticollision(frame, bits)
        halted = self.state == _ACTIVE and frame == _HALT + crc_a(_HALT)
        self.state = _HALTED if halted else self._rests_in
        return None

    def _anticollision(self, frame: bytes, bits: int) -> tuple[int, int] | None:
        parts = levels(self.tag.uid)
        part = parts[self._level]
        part += bytes((part[0] ^ part[1] ^ part[2] ^ part[3],))
        if frame[1] == _SELECT_ALL_BITS and frame[2:] == part + crc_a(frame[:7]):
            self._level += 1
            if self._level == len(parts):
                self.state = _ACTIVE
            answer = bytes((sak(self.tag) if self.state == _ACTIVE else 0x04,))
            return int.from_bytes(answer + crc_a(answer), "little"), 24
        known = bits - 16
        if frame[1] != (bits // 8) << 4 | bits % 8 or known > 32:
            self.state = self._rests_in
            return None
        own = int.from_bytes(part, "little")
        if (own ^ int.from_bytes(frame[2:], "little")) & ((1 << known) - 1):
            return None
        return own >> known, 40 - known


class ProximityTags:
    def __init__(self, antenna: Antenna) -> None:
        self._antenna = antenna
        self._cards: list[_Card] = []
        self._switched_at = -POWER_UP_US

    def field_switched(self, now: int) -> None:
        """A tag rides out a short gap in the field, and then is still halted."""
        if self._antenna.field and now - self._switched_at >= POWER_DOWN_US:
            self._cards = []
        self._switched_at = now

    def hear(self, frame: bytes, bits: int, now: int) -> BitReply | None:
        antenna = self._antenna
        if not antenna.field or now - self._switched_at < POWER_UP_US:
            return None
        awake = antenna.audible(antenna.awake()) if bits == 7 else []
        heard = [card.hear(frame, bits, card.tag in awake) for card in self._powered()]
        answers = [answer for answer in heard if answer]
        if not answers:
            return BitReply(0, 0, 0, True) if antenna.has_noise() else None
        value, length = answers[0]
        disputed = 0
        for other, _ in answers:
            disputed |= value ^ other
            value |= other
        if disputed:
            first = 0
            while not disputed >> first & 1:
                first += 1
            return BitReply(value, length, first, True)
        if antenna.garbles():
            # Two flipped bits in one byte get past the parity, and are left to the driver to catch.
            flips = 3 if antenna.random.chance(0.5) else 1
            return BitReply(
                value ^ flips << antenna.random.below(length - 1), length, -1, flips == 1
            )
        return BitReply(value, length)

    def activate(self, now: int, only: bytes = b"") -> Tag | None:
        """Call the resting tags and select one, as a chip with anticollision of its own does."""
        if now - self._switched_at < POWER_UP_US:
            return None
        awake = self._antenna.awake()
        ready = [card for card in self._powered() if card.hear(_REQUEST, 7, card.tag in awake)]
        for card in ready:
            card.state = _IDLE
        for card in ready:
            if only in (b"", b"".join(levels(card.tag.uid))) and not self._antenna.garbles():
                card.state = _ACTIVE
                return card.tag
        return None

    def halt(self) -> None:
        for card in self._cards:
            card.hear(_HALT + crc_a(_HALT), 32, True)

    def _powered(self) -> list[_Card]:
        known = {card.tag: card for card in self._cards}
        tags = [tag for tag in self._antenna.in_reach() if len(tag.uid) in (4, 7, 10)]
        self._cards = [known.get(tag) or _Card(tag) for tag in tags]
        return self._cards
