"""The PN532 over its UART, reading up to two ISO 14443A tags.

The chip does its own anticollision. It hangs off the Pi, so this driver allocates freely.
"""

from hardware.errors import ReaderError
from hardware.readers.reader import MAX_UID_BYTES, Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock, Port

_START = b"\x00\xff"
_ACK = b"\x00\x00\xff\x00\xff\x00"
_WAKE_UP = b"\x55\x55" + bytes(14)
_TO_CHIP = b"\xd4"
_FROM_CHIP = 0xD5

_GET_VERSION = b"\x02"
_READ_TX_CONTROL = b"\x06\x63\x04"
_NORMAL_MODE = b"\x14\x01\x14\x01"
# Left alone, the chip looks for a tag for ever and never says that there is none.
_FEW_RETRIES = b"\x32\x05\x00\x01\x02"
_FIELD_OFF = b"\x32\x01\x00"
_FIELD_ON = b"\x32\x01\x01"
_LIST_ONE = b"\x4a\x01\x00"
_LIST_TWO = b"\x4a\x02\x00"

_CASCADE_TAG = b"\x88"
_SAK_HAS_ATS = 0x20

_FIELD_SETTLE_US = 5_000
_REPLY_LIMIT_US = 300_000
_POLL_US = 1_000


class Pn532(Reader):
    chip = "pn532"

    def __init__(self, port: "Port", clock: "Clock") -> None:
        super().__init__()
        self._port = port
        self._clock = clock
        self._heard = b""
        self._overdue = False
        self._field = False
        self._tags_disturbed = False

    def reset(self) -> None:
        # There is no reset line. An ACK makes the chip drop whatever command it is stuck in.
        self._port.write(_ACK)
        self._clock.sleep_us(_FIELD_SETTLE_US)
        self._command(_NORMAL_MODE, _WAKE_UP)
        self._command(_FEW_RETRIES)
        self.field_off()
        self.version = self._read_version()

    def check(self) -> None:
        if self._read_version() != self.version:
            raise ReaderError("answers wrongly")
        if self._field:
            self._require_field()

    def field_on(self) -> None:
        self._command(_FIELD_ON)
        self._field = True
        self._require_field()
        self._clock.sleep_us(self._power_up_us)

    def field_off(self) -> None:
        self._field = False
        self._command(_FIELD_OFF)
        self._clock.sleep_us(_FIELD_SETTLE_US)
        self._tags_disturbed = False

    def inventory(self) -> int:
        uids = self._list(_LIST_TWO)
        self.found.clear()
        for uid in uids:
            self.found.add(uid, len(uid))
        return len(self.found)

    def probe(self, uid: bytes) -> bool:
        if len(uid) not in (4, 7, 10):
            return False
        # The chip wants the UID as it goes on the air, with a mark before each unfinished level.
        marked = b""
        rest = uid
        while len(rest) > 4:
            marked += _CASCADE_TAG + rest[:3]
            rest = rest[3:]
        return uid in self._list(_LIST_ONE + marked + rest)

    def anything(self) -> bool:
        return bool(self._list(_LIST_ONE))

    def _list(self, command: bytes) -> list[bytes]:
        if not self._field:
            raise ReaderError("field is off")
        # To reach a second tag the chip halts the first, which only a loss of power undoes.
        if self._tags_disturbed:
            self.field_off()
            self.field_on()
        uids = _uids_in(self._command(command))
        self._tags_disturbed = bool(uids)
        if not uids:
            self._require_field()
        return uids

    def _require_field(self) -> None:
        reply = self._command(_READ_TX_CONTROL)
        if not reply or not reply[0] & 0x03:
            raise ReaderError("field is off")

    def _read_version(self) -> str:
        reply = self._command(_GET_VERSION)
        if len(reply) != 4 or reply[0] != 0x32:
            raise ReaderError("is not a PN532")
        return f"{reply[1]}.{reply[2]}"

    def _command(self, command: bytes, preamble: bytes = b"") -> bytes:
        """Send a command, and return what follows the code in its reply."""
        self._port.read(self._port.in_waiting)
        self._heard = b""
        self._overdue = False
        body = _TO_CHIP + command
        head = b"\x00" + _START + bytes((len(body), -len(body) & 0xFF))
        self._port.write(preamble + head + body + bytes((-sum(body) & 0xFF, 0)))
        start = self._clock.ticks_us()
        if self._frame_header(start) != b"\x00\xff":
            raise ReaderError("does not acknowledge")
        header = self._frame_header(start)
        if sum(header) & 0xFF:
            raise ReaderError("garbled frame")
        reply = self._take(header[0] + 1, start)
        if sum(reply) & 0xFF:
            raise ReaderError("garbled frame")
        if reply[:2] != bytes((_FROM_CHIP, command[0] + 1)):
            raise ReaderError("refused a command")
        return reply[2:-1]

    def _frame_header(self, start: int) -> bytes:
        """The two bytes after the next start code: a length and its checksum, or an ACK's."""
        last = self._take(2, start)
        while last != _START:
            last = last[1:] + self._take(1, start)
        return self._take(2, start)

    def _take(self, count: int, start: int) -> bytes:
        clock = self._clock
        while len(self._heard) < count:
            if self._overdue:
                raise ReaderError("does not answer")
            clock.sleep_us(_POLL_US)
            # There is one last look after the limit, in case it was the host that was held up.
            self._overdue = clock.ticks_diff(clock.ticks_us(), start) > _REPLY_LIMIT_US
            self._heard += self._port.read(self._port.in_waiting)
        taken, self._heard = self._heard[:count], self._heard[count:]
        return taken


def _uids_in(reply: bytes) -> list[bytes]:
    """A count, then each target's number, ATQA, SAK, length of UID, UID and perhaps an ATS."""
    uids = []
    at = 1
    try:
        for _ in range(reply[0]):
            sak, length = reply[at + 3], reply[at + 4]
            at += 5 + length
            if at > len(reply) or not 0 < length <= MAX_UID_BYTES:
                raise ReaderError("garbled list of tags")
            uids.append(reply[at - length : at])
            # Bus cards and phones speak ISO 14443-4, and the chip passes their greeting on.
            if sak & _SAK_HAS_ATS and at < len(reply):
                at += reply[at]
    except IndexError:
        raise ReaderError("garbled list of tags") from None
    return uids
