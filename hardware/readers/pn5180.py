"""The PN5180, reading ISO 15693 tags such as ICODE SLIX.

An inventory asks in sixteen slots, and repeats under a longer mask for each slot in which tags
collided. A strong tag can also win its slot cleanly and hide a weak one. So the tags that were
found are then told to stay quiet, and the rest are asked again.

The chip keeps nothing from one `field_on` to the next, so all readers may share one reset line.
"""

from hardware.errors import FieldBlocked, NoisyField, ReaderError
from hardware.readers.pn5180_bus import Pn5180Bus
from hardware.readers.reader import MAX_TAGS, POWER_DOWN_US, Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock, Pin, Spi

# Whole commands: an opcode, then a register and a little-endian value, or other arguments.
_CLEAR_IRQS = b"\x00\x03\xff\xff\x0f\x00"
_GO_IDLE = b"\x02\x00\xf8\xff\xff\xff"
_GO_TRANSCEIVE = b"\x01\x00\x03\x00\x00\x00"
_SEND_ONLY_EOF = b"\x02\x18\x3f\xfb\xff\xff"
_READ_IRQ_STATUS = b"\x04\x02"
_READ_RX_STATUS = b"\x04\x13"
_READ_RF_STATUS = b"\x04\x1d"
_READ_VERSIONS = b"\x07\x10\x04"
_SEND_NOTHING = b"\x09\x00"
_READ_REPLY = b"\x0a\x00"
_LOAD_ISO_15693 = b"\x11\x0d\x8d"
_RELOAD_TRANSMITTER = b"\x11\x0d\xff"
# With collision avoidance: the field stays off if the chip senses another.
_FIELD_ON = b"\x16\x00"
_FIELD_OFF = b"\x17\x00"
_READY_TO_SEND = (_GO_IDLE, _GO_TRANSCEIVE, _CLEAR_IRQS)
# The gain is bits 0 and 1 of RF_CONTROL_RX. Levels 1 to 4 are 33, 40, 50 and 57 dB.
_CLEAR_GAIN = b"\x02\x22\xfc\xff\xff\xff"
_SET_GAIN = [b"\x01\x22" + bytes((bits, 0, 0, 0)) for bits in range(4)]
# TIMER1_RELOAD, which is spare because this driver starts no timer.
_WRITE_SCRATCH = b"\x00\x0c"
_READ_SCRATCH = b"\x04\x0c"

_IRQ_RECEIVED = 1 << 0
_IRQ_SENT = 1 << 1
_IRQ_IDLE = 1 << 2
_IRQ_FIELD_ON = 1 << 9
_IRQ_OTHER_FIELD = 1 << 10
_IRQ_REPLY_BEGUN = 1 << 14
_IRQ_OVERHEATED = 1 << 16
_IRQ_REFUSED = 1 << 17
_RX_LENGTH = 0x1FF
# Overlapping replies do not always raise the collision bit: a bad CRC or frame may be all to see.
_RX_DAMAGED = 0b111 << 16
_RF_OTHER_FIELD = 1 << 16
_RF_FIELD_IS_ON = 1 << 17

_SIXTEEN_SLOTS = 0x06
_ONE_SLOT = 0x26
_MASK_AT = 5
_UID_BYTES = 8
_REPLY_BYTES = 10
_DEEPEST = 15
# Two bytes of mask nearly always single a tag out, and take 1.8 ms less to send than all eight.
_SHORT_MASK_BYTES = 2
# Twenty-four tags need about ten rounds. Noise could ask for more without end.
_MAX_ROUNDS = 32
# Quieting four tags takes 24 ms. So an inventory does it only if the number of tags has changed,
# and otherwise once in this many times.
_QUIET_EVERY = 3

_BYTE_US = 302
# A tag starts to answer within 324 us, and its start of frame lasts 151 us.
_REPLY_WINDOW_US = 550
_REPLY_US = 3_700
# A tag does not listen for this long after it has spoken.
_TURNAROUND_US = 310
_IRQ_LIMIT_US = 10_000
_POLL_US = 100

_SILENCE = 0
_GARBLED = 1
_ONE_TAG = 2


class Pn5180(Reader):
    chip = "pn5180"

    def __init__(
        self,
        spi: "Spi",
        select: "Pin",
        busy: "Pin",
        reset: "Pin",
        clock: "Clock",
        bus: "Pn5180Bus | None" = None,
    ) -> None:
        """A board that has a faster way to drive these lines passes its own `bus`."""
        super().__init__()
        self._bus = bus or Pn5180Bus(spi, select, busy, reset, clock)
        self._clock = clock
        self._versions = -1
        self._field = False
        # Send, whole bytes, flags, Inventory, the mask's length in bits, the mask from its low end.
        self._request = bytearray(b"\x09\x00\x00\x01\x00" + bytes(_UID_BYTES))
        whole = memoryview(self._request)
        self._request_with = [whole[: _MASK_AT + size] for size in range(_UID_BYTES + 1)]
        self._reply = bytearray(_REPLY_BYTES)
        self._uid = bytearray(_UID_BYTES)
        # For each length of mask, in nibbles: the slots that are still to be told apart.
        self._collided = [0] * (_DEEPEST + 1)
        self._rounds_left = 0
        # Send, whole bytes, flags, Stay Quiet, the UID from its low end.
        self._stay_quiet = bytearray(b"\x09\x00\x22\x02" + bytes(_UID_BYTES))
        self._some_quiet = False
        self._until_quieting = 0

    def tune(self, spi_khz: int, power_up_us: int, gain: int) -> None:
        super().tune(spi_khz, power_up_us, gain)
        self._bus.set_speed(spi_khz)

    def reset(self) -> None:
        self._field = self._some_quiet = False
        self._bus.restart()
        if not self._await_irq(_IRQ_IDLE):
            raise ReaderError("does not start")
        self._bus.frame(_CLEAR_IRQS)
        versions = self._bus.ask(_READ_VERSIONS)
        if versions != self._versions:
            self._versions = versions
            self.version = f"{versions >> 24}.{versions >> 16 & 0xFF}"

    def check(self) -> None:
        if self._bus.ask(_READ_VERSIONS) != self._versions:
            raise ReaderError("answers wrongly")
        if self._field:
            self._require_field()

    def field_on(self) -> None:
        if self._field:
            self._require_field()
            return
        self._bus.frame(_LOAD_ISO_15693)
        if self._gain:
            self._bus.frame(_CLEAR_GAIN)
            self._bus.frame(_SET_GAIN[self._gain - 1])
        self._bus.frame(_CLEAR_IRQS)
        self._bus.frame(_FIELD_ON)
        irqs = self._await_irq(_IRQ_FIELD_ON | _IRQ_OTHER_FIELD)
        if not irqs & _IRQ_FIELD_ON:
            if irqs or self._bus.ask(_READ_RF_STATUS) & _RF_OTHER_FIELD:
                raise FieldBlocked("another field is on")
            raise ReaderError("field does not start")
        self._field = True
        self._clock.sleep_us(self._power_up_us)

    def field_off(self) -> None:
        self._field = False
        self._bus.frame(_GO_IDLE)
        self._bus.frame(_FIELD_OFF)
        # Wait here, or the next antenna's field could keep a tag between the two quiet.
        if self._some_quiet:
            self._some_quiet = False
            self._clock.sleep_us(POWER_DOWN_US)

    def write_scratch(self, byte: int) -> None:
        self._bus.unpaced_frame(_WRITE_SCRATCH + bytes((byte, 0, 0, 0)))

    def read_scratch(self) -> int:
        self._bus.unpaced_frame(_READ_SCRATCH)
        word = self._bus.unpaced_frame(b"\xff" * 4)
        return word[0] | word[1] << 8 | word[2] << 16

    def anything(self) -> bool:
        if self._some_quiet:
            self._cycle_field()
        if self._ask(_ONE_SLOT, 0) != _SILENCE:
            return True
        self._require_field()
        return False

    def probe(self, uid: bytes) -> bool:
        if len(uid) != _UID_BYTES:
            return False
        if self._some_quiet:
            self._cycle_field()
        heard = self._ask_for(uid, _SHORT_MASK_BYTES)
        if heard == _GARBLED or (heard == _ONE_TAG and self._uid != uid):
            heard = self._ask_for(uid, _UID_BYTES)
        if heard == _GARBLED:
            raise NoisyField("garbled replies")
        if heard == _ONE_TAG and self._uid == uid:
            return True
        self._require_field()
        return False

    def inventory(self) -> int:
        before = len(self.found)
        # An antenna that was empty usually still is. One slot shows that five times sooner.
        if not before and not self.anything():
            return 0
        if self._some_quiet:
            self._cycle_field()
        self.found.clear()
        self._rounds_left = _MAX_ROUNDS
        self._search()
        if len(self.found) != before:
            self._find_hidden()
            # Taken from a UID, so that a table's antennas do not all quiet in the same sweep.
            self._until_quieting = 1 + self._uid[_UID_BYTES - 1] % _QUIET_EVERY
        elif self._until_quieting > 1:
            self._until_quieting -= 1
        else:
            self._find_hidden()
            self._until_quieting = _QUIET_EVERY
        self._require_field()
        return len(self.found)

    def _search(self) -> None:
        """Add every tag that is heard to `found`, resolving collisions depth first."""
        collided = self._collided
        depth = 0
        while self._rounds_left:
            self._rounds_left -= 1
            collided[depth] = self._round(depth)
            if depth == _DEEPEST and collided[depth]:
                break
            while depth >= 0 and not collided[depth]:
                depth -= 1
            if depth < 0:
                return
            self._narrow_mask(depth)
            depth += 1
        raise NoisyField("collisions without end")

    def _find_hidden(self) -> None:
        """Quiet the tags in `found` and ask again, until no new one answers."""
        found = self.found
        quieted = 0
        while quieted < len(found) < MAX_TAGS:
            while quieted < len(found):
                self._quiet(quieted)
                quieted += 1
            heard = self._ask(_ONE_SLOT, 0)
            if heard == _ONE_TAG:
                found.add(self._uid, _UID_BYTES)
            elif heard == _GARBLED:
                self._search()

    def _quiet(self, index: int) -> None:
        """The tag sends no reply, and ignores inventories until it has lost power."""
        frame = self._stay_quiet
        for at in range(_UID_BYTES):
            frame[len(frame) - 1 - at] = self.found.byte(index, at)
        self._some_quiet = True
        self._send(frame)
        # The two bytes of CRC take the place of the frame's first two, which are not sent.
        self._clock.sleep_us(len(frame) * _BYTE_US + _POLL_US + _REPLY_WINDOW_US)

    def _cycle_field(self) -> None:
        self.field_off()
        self.field_on()

    def _narrow_mask(self, depth: int) -> None:
        """Append the next collided slot to the mask, so that the next round separates its tags."""
        slot = 0
        while not self._collided[depth] >> slot & 1:
            slot += 1
        self._collided[depth] ^= 1 << slot
        at = _MASK_AT + depth // 2
        self._request[at] = self._request[at] & 0x0F | slot << 4 if depth & 1 else slot

    def _round(self, depth: int) -> int:
        """Hear sixteen slots under a mask of `depth` nibbles. Returns the collided ones as bits."""
        collided = 0
        for slot in range(16):
            if slot == 0:
                heard = self._ask(_SIXTEEN_SLOTS, 4 * depth)
                self._bus.frame(_SEND_ONLY_EOF)
            else:
                heard = self._next_slot()
            if heard == _ONE_TAG and self._nibble(depth) == slot:
                self.found.add(self._uid, _UID_BYTES)
            elif heard != _SILENCE:
                collided |= 1 << slot
        # Without this the next request would go out as a bare end of frame too.
        self._bus.frame(_GO_IDLE)
        self._bus.frame(_RELOAD_TRANSMITTER)
        return collided

    def _nibble(self, index: int) -> int:
        return self._uid[_UID_BYTES - 1 - index // 2] >> 4 * (index & 1) & 0x0F

    def _ask_for(self, uid: bytes, mask_bytes: int) -> int:
        for at in range(mask_bytes):
            self._request[_MASK_AT + at] = uid[_UID_BYTES - 1 - at]
        return self._ask(_ONE_SLOT, 8 * mask_bytes)

    def _ask(self, flags: int, mask_bits: int) -> int:
        mask_bytes = (mask_bits + 7) // 8
        self._request[2] = flags
        self._request[4] = mask_bits
        self._send(self._request_with[mask_bytes])
        # Three bytes come before the mask, and the chip adds two of CRC.
        self._clock.sleep_us((mask_bytes + 5) * _BYTE_US + _POLL_US)
        if not self._await_irq(_IRQ_SENT):
            raise ReaderError("does not transmit")
        self._clock.sleep_us(_REPLY_WINDOW_US)
        irqs = self._bus.ask(_READ_IRQ_STATUS)
        if not irqs & _IRQ_SENT:
            raise ReaderError("restarted by itself")
        return self._receive(irqs)

    def _next_slot(self) -> int:
        # No source says whether a bare end of frame raises the TX IRQ, so it is not awaited.
        self._send(_SEND_NOTHING)
        self._clock.sleep_us(_POLL_US + _REPLY_WINDOW_US)
        return self._receive(self._read_irqs())

    def _send(self, command: "bytes | bytearray | memoryview") -> None:
        bus = self._bus
        bus.frames(_READY_TO_SEND)
        bus.frame(command)

    def _receive(self, irqs: int) -> int:
        """What one slot held. A clean reply leaves its UID in `_uid`."""
        if not irqs & _IRQ_RECEIVED:
            if not irqs & _IRQ_REPLY_BEGUN:
                return _SILENCE
            self._clock.sleep_us(_REPLY_US)
            if not self._await_irq(_IRQ_RECEIVED):
                return _GARBLED
        self._clock.sleep_us(_TURNAROUND_US)
        return self._read_reply()

    def _read_reply(self) -> int:
        if self._bus.ask(_READ_RX_STATUS) & (_RX_DAMAGED | _RX_LENGTH) != _REPLY_BYTES:
            return _GARBLED
        reply = self._reply
        self._bus.frame(_READ_REPLY)
        self._bus.read(reply)
        # Flags, the storage format, then the UID from its low end. Every UID's top byte is E0.
        if reply[0] & 1 or reply[_REPLY_BYTES - 1] != 0xE0:
            return _GARBLED
        for at in range(_UID_BYTES):
            self._uid[at] = reply[_REPLY_BYTES - 1 - at]
        return _ONE_TAG

    def _require_field(self) -> None:
        """Raise if the field is off, since silence then says nothing about the tags."""
        if not self._bus.ask(_READ_RF_STATUS) & _RF_FIELD_IS_ON:
            raise ReaderError("field is off")

    def _await_irq(self, wanted: int) -> int:
        """Those of the `wanted` IRQs that are raised first, or 0 if none is in time."""
        clock = self._clock
        start = clock.ticks_us()
        while True:
            late = clock.ticks_diff(clock.ticks_us(), start) > _IRQ_LIMIT_US
            irqs = self._read_irqs() & wanted
            if irqs or late:
                return irqs
            clock.sleep_us(_POLL_US)

    def _read_irqs(self) -> int:
        irqs = self._bus.ask(_READ_IRQ_STATUS)
        if irqs & _IRQ_OVERHEATED:
            raise ReaderError("overheated")
        if irqs & _IRQ_REFUSED:
            raise ReaderError("refused a command")
        return irqs
