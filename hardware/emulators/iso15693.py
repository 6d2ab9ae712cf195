"""ISO 15693 tags on the air: inventories of one slot or sixteen, and Stay Quiet, at 26 kbit/s."""

from hardware.emulators.air import Antenna, Tag

BYTE_US = 302
REQUEST_START_US = 76
END_OF_FRAME_US = 38
REPLY_DELAY_US = 321
REPLY_START_US = 151
# Ten bytes and a CRC, between a start and an end of frame.
REPLY_US = 2 * REPLY_START_US + 12 * BYTE_US
TURNAROUND_US = 309
# Assumed: a tag rides out a shorter gap in the field, and is then still quiet.
POWER_DOWN_US = 2_000

_HIGH_RATE_INVENTORY = 0x06
_ONE_SLOT = 0x20
_INVENTORY = 0x01
_STAY_QUIET = b"\x22\x02"


class SlotReply:
    """What a receiver makes of one slot."""

    def __init__(self, data: bytes, collided: bool, bad_crc: bool) -> None:
        self.data = data
        self.collided = collided
        self.bad_crc = bad_crc


class VicinityTags:
    def __init__(self, antenna: Antenna) -> None:
        self._antenna = antenna
        self._waiting: list[tuple[int, Tag]] = []
        self._slot = 0
        self._quiet: list[Tag] = []
        self._off_at = 0

    def lose_power(self, now: int) -> None:
        self._waiting = []
        self._off_at = now

    def gain_power(self, now: int) -> None:
        if now - self._off_at >= POWER_DOWN_US:
            self._quiet = []

    def request(self, frame: bytes) -> SlotReply | None:
        """Hear a request, without its CRC. Any request ends the inventory before it."""
        self._waiting = []
        self._slot = 0
        if frame[:2] == _STAY_QUIET:
            uid = int.from_bytes(frame[2:], "little")
            self._quiet += [t for t in self._antenna.awake() if int.from_bytes(t.uid, "big") == uid]
            return None
        if len(frame) < 3 or frame[0] & ~_ONE_SLOT != _HIGH_RATE_INVENTORY:
            return None
        one_slot, bits = frame[0] & _ONE_SLOT, frame[2]
        if frame[1] != _INVENTORY or bits > (64 if one_slot else 60):
            return None
        if len(frame) != 3 + (bits + 7) // 8:
            return None
        # The standard pads a mask with zeros, so stray bits above it match no tag.
        mask = int.from_bytes(frame[3:], "little")
        for tag in self._antenna.awake():
            uid = int.from_bytes(tag.uid, "big")
            if len(tag.uid) == 8 and uid & ((1 << bits) - 1) == mask and tag not in self._quiet:
                self._waiting.append((0 if one_slot else uid >> bits & 0x0F, tag))
        return self._answer()

    def next_slot(self) -> SlotReply | None:
        self._slot += 1
        return self._answer()

    def _answer(self) -> SlotReply | None:
        antenna = self._antenna
        due = [tag for slot, tag in self._waiting if slot == self._slot]
        speaking = [tag for tag in due if tag in antenna.in_reach()]
        if speaking:
            speaking = antenna.capture(antenna.audible(speaking))
        if not speaking:
            return SlotReply(b"", True, False) if antenna.has_noise() else None
        uid = 0
        for tag in speaking:
            uid |= int.from_bytes(tag.uid, "big")
        crowded = len(speaking) > 1
        garbled = antenna.garbles()
        if garbled:
            uid ^= 1 << antenna.random.below(56)
        # Now and then overlapping replies decode as one, and only the CRC gives them away.
        collided = crowded and not antenna.random.chance(0.25)
        return SlotReply(b"\x00\x00" + uid.to_bytes(8, "little"), collided, crowded or garbled)
