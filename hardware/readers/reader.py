"""The one interface that every reader chip offers."""

from hardware.errors import ReaderError

MAX_TAGS = 24
MAX_UID_BYTES = 10
# The chips take 7 MHz and more, but not over the leads that cross a table.
DEFAULT_SPI_KHZ = 2_000
MIN_SPI_KHZ, MAX_SPI_KHZ = 100, 7_000
# How long tags get to start after the field comes on. The default is that of NXP's own library.
DEFAULT_POWER_UP_US = 5_100
MAX_POWER_UP_US = 20_000
# A receiver's gain is a level from 1 (the lowest) to `MAX_GAIN`, or the chip's default.
DEFAULT_GAIN = 0
MAX_GAIN = 4
# A tag forgets its state once the field has been off for this long. NXP's library waits as long.
POWER_DOWN_US = 5_000


def uid_text(uid: bytes) -> str:
    """A UID as it is printed on a tag: upper-case hex, most significant byte first."""
    return uid.hex().upper()


class Found:
    """The UIDs of one inventory, in a buffer that the next inventory uses again."""

    def __init__(self) -> None:
        self._bytes = bytearray(MAX_TAGS * MAX_UID_BYTES)
        self._lengths = bytearray(MAX_TAGS)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def clear(self) -> None:
        self._count = 0

    def add(self, source: bytes | bytearray, length: int) -> None:
        """Keep the UID that `source` begins with, unless it is here already or there is no room."""
        if self._count == MAX_TAGS or self._holds(source, length):
            return
        start = self._count * MAX_UID_BYTES
        for at in range(length):
            self._bytes[start + at] = source[at]
        self._lengths[self._count] = length
        self._count += 1

    def has(self, uid: bytes) -> bool:
        return self._holds(uid, len(uid))

    def same(self, index: int, uid: bytes) -> bool:
        return self._equals(index, uid, len(uid))

    def byte(self, index: int, at: int) -> int:
        return self._bytes[index * MAX_UID_BYTES + at]

    def uid(self, index: int) -> bytes:
        """A copy that outlives the next inventory. Unlike the methods above, it allocates."""
        start = index * MAX_UID_BYTES
        return bytes(self._bytes[start : start + self._lengths[index]])

    def texts(self) -> list[str]:
        return [uid_text(self.uid(index)) for index in range(self._count)]

    def _holds(self, source: bytes | bytearray, length: int) -> bool:
        index = 0
        while index < self._count and not self._equals(index, source, length):
            index += 1
        return index < self._count

    def _equals(self, index: int, source: bytes | bytearray, length: int) -> bool:
        if self._lengths[index] != length:
            return False
        start = index * MAX_UID_BYTES
        # From the end, since one maker's UIDs all begin alike.
        at = length - 1
        while at >= 0 and self._bytes[start + at] == source[at]:
            at -= 1
        return at < 0


class Reader:
    """A chip and its antenna.

    Every method has a time limit, and raises `ReaderError` when the answer is unknown. The three
    that ask about tags need the field on, and may be called in any order.
    """

    chip = ""

    def __init__(self) -> None:
        self.version = ""
        self.found = Found()
        self._power_up_us = DEFAULT_POWER_UP_US
        self._gain = DEFAULT_GAIN

    def tune(self, spi_khz: int, power_up_us: int, gain: int) -> None:
        """Take these settings from the next `field_on`. A chip ignores those that it lacks."""
        self._power_up_us = power_up_us
        self._gain = gain

    def reset(self) -> None:
        """Start the chip afresh, with its field off: before first use, and after an error."""
        raise NotImplementedError

    def check(self) -> None:
        """Make sure that the chip answers, and is still as the driver left it."""
        raise NotImplementedError

    def field_on(self) -> None:
        """Start the field, make sure that it came up, and give the tags time to wake.

        Raises `FieldBlocked` if the chip senses another field.
        """
        raise NotImplementedError

    def field_off(self) -> None:
        raise NotImplementedError

    def inventory(self) -> int:
        """Read every tag on the antenna into `found`, and return how many there are."""
        raise NotImplementedError

    def probe(self, uid: bytes) -> bool:
        """Whether this very tag answers, however many others lie beside it."""
        raise NotImplementedError

    def anything(self) -> bool:
        """Whether anything answers at all. Noise counts, so follow a yes with an inventory."""
        raise NotImplementedError

    def write_scratch(self, byte: int) -> None:
        """Store a byte in a spare register, to test the wires. Reset the chip afterwards.

        This and `read_scratch` use only SPI and the select line, so they work without BUSY.
        """
        raise ReaderError("has no scratch register")

    def read_scratch(self) -> int:
        """The register's whole value, which only bad wires make larger than a byte."""
        raise ReaderError("has no scratch register")
