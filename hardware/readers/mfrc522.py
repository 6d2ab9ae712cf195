"""The MFRC522 and its clones, reading ISO 14443A tags such as NTAG and MIFARE."""

from hardware.errors import NoisyField, ReaderError
from hardware.readers.mfrc522_bus import Mfrc522Bus
from hardware.readers.reader import DEFAULT_GAIN, MAX_TAGS, MAX_UID_BYTES, POWER_DOWN_US, Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock, Pin, Spi

_COMMAND = 0x01
_IRQS = 0x04
_ERRORS = 0x06
_FIFO_LEVEL = 0x0A
_BIT_FRAMING = 0x0D
_COLLISION = 0x0E
_TX_CONTROL = 0x14
_RF_CONFIG = 0x26
_TIMER_PRESCALER = 0x2B
_TIMER_RELOAD_LOW = 0x2D
_VERSION = 0x37

_IDLE = 0x00
_TRANSCEIVE = 0x0C
_SOFT_RESET = 0x0F
_POWERED_DOWN = 0x10
_START_SEND = 0x80
_FIELD_OFF = 0x80
_FIELD_ON = 0x83
_IRQ_RECEIVED = 0x20
_IRQ_TIMER = 0x01
_ERROR_COLLISION = 0x08
_ERROR_DAMAGED = 0x13
_NO_POSITION = 0x20
_TICK_25_US = 0xA9
# RFCfgReg for the default gain (33 dB), and for levels 1 to 4: 18, 23, 33 and 43 dB.
_GAINS = (0x48, 0x08, 0x18, 0x48, 0x68)

# Nothing that matters is left to the defaults, which a clone need not share.
_SETTINGS = (
    (0x12, 0x00),  # send at 106 kbit/s, with no CRC added
    (0x13, 0x00),  # receive likewise
    (0x24, 0x26),  # the width of a pause in the field
    (0x15, 0x40),  # 100% ASK
    (0x2A, 0x80),  # the timer starts when a frame has been sent
    (_TIMER_PRESCALER, _TICK_25_US),
    (0x2C, 0x00),
    (_TIMER_RELOAD_LOW, 40),  # and gives a tag 1 ms to begin its answer
    (_COLLISION, 0x00),  # bits after a collision read as zeros
    (_TX_CONTROL, _FIELD_OFF),
)

_REQUEST = 0x26
_WAKE_UP = 0x52
_HALT = 0x50
_SELECT = 0x93
_CASCADE_TAG = 0x88
_SAK_MORE_LEVELS = 0x04
_LEVEL_BITS = 32
_MAX_FAILURES = 8

_RESET_LIMIT_US = 150_000
_EXCHANGE_LIMIT_US = 25_000
_POLL_US = 100

_SILENCE = 0
_GARBLED = 1
_COLLIDED = 2
_CLEAN = 3


def _crc_a(source: bytearray, count: int) -> int:
    # Worked out here: asking the chip for it would take seven more transfers.
    crc = 0x6363
    for at in range(count):
        byte = (source[at] ^ crc) & 0xFF
        byte = (byte ^ byte << 4) & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return crc


class Mfrc522(Reader):
    chip = "mfrc522"

    def __init__(self, spi: "Spi", select: "Pin", clock: "Clock") -> None:
        super().__init__()
        self._bus = Mfrc522Bus(spi, select)
        self._clock = clock
        self._version = -1
        self._field = False
        self._off_since = 0
        self._some_halted = False
        # Command, count of valid bits, four bytes of UID, their check byte, CRC.
        self._frame = bytearray(9)
        self._reply = bytearray(5)
        self._reply_length = 0
        self._uid = bytearray(MAX_UID_BYTES)
        self._chip_gain = DEFAULT_GAIN

    def tune(self, spi_khz: int, power_up_us: int, gain: int) -> None:
        super().tune(spi_khz, power_up_us, gain)
        self._bus.set_speed(spi_khz)

    def reset(self) -> None:
        bus = self._bus
        self._field = False
        self._chip_gain = DEFAULT_GAIN
        bus.write(_COMMAND, _SOFT_RESET)
        self._off_since = start = self._clock.ticks_us()
        while True:
            self._clock.sleep_us(1_000)
            late = self._since(start) > _RESET_LIMIT_US
            state = bus.read(_COMMAND)
            if state == 0xFF:
                raise ReaderError("MISO stays high")
            if not state & (_POWERED_DOWN | _SOFT_RESET):
                break
            if late:
                raise ReaderError("does not start")
        version = bus.read(_VERSION)
        # Clones report all sorts of versions, and work. Only 00 and FF mean a dead line.
        if version in (0x00, 0xFF):
            raise ReaderError("does not answer")
        if version != self._version:
            self._version = version
            self.version = f"{version:02X}"
        for register, value in _SETTINGS:
            bus.write(register, value)
        self.check()

    def check(self) -> None:
        bus = self._bus
        if bus.read(_VERSION) != self._version:
            raise ReaderError("answers wrongly")
        if bus.read(_TIMER_PRESCALER) != _TICK_25_US:
            raise ReaderError("lost its settings")
        if self._field and bus.read(_TX_CONTROL) != _FIELD_ON:
            raise ReaderError("field is off")

    def field_on(self) -> None:
        if not self._field:
            # Tags forget that they were halted only if they go without power for long enough.
            off_for = self._since(self._off_since)
            if 0 <= off_for < POWER_DOWN_US:
                self._clock.sleep_us(POWER_DOWN_US - off_for)
            if self._chip_gain != self._gain:
                self._bus.write(_RF_CONFIG, _GAINS[self._gain])
                self._chip_gain = self._gain
            self._bus.write(_TX_CONTROL, _FIELD_ON)
            self._field = True
            self._some_halted = False
            self._clock.sleep_us(self._power_up_us)
        self.check()

    def field_off(self) -> None:
        self._bus.write(_TX_CONTROL, _FIELD_OFF)
        self._field = False
        self._off_since = self._clock.ticks_us()

    def write_scratch(self, byte: int) -> None:
        self._bus.write(_TIMER_RELOAD_LOW, byte)

    def read_scratch(self) -> int:
        return self._bus.read(_TIMER_RELOAD_LOW)

    def anything(self) -> bool:
        if not self._request(_WAKE_UP):
            return False
        self._return_to_idle()
        return True

    def probe(self, uid: bytes) -> bool:
        if len(uid) not in (4, 7, 10):
            return False
        for _ in range(2):
            if not self._request(_WAKE_UP):
                return False
            heard = self._select_known(uid)
            self._return_to_idle()
            if heard != _GARBLED:
                return heard == _CLEAN
        raise NoisyField("garbled replies")

    def inventory(self) -> int:
        if self._some_halted:
            self.field_off()
            self.field_on()
        self.found.clear()
        failures = 0
        # Each tag is halted once it is read, so that only the others answer the next request.
        for _ in range(MAX_TAGS + _MAX_FAILURES):
            if len(self.found) == MAX_TAGS or not self._request(_REQUEST):
                return len(self.found)
            length = self._select_one()
            if length:
                self.found.add(self._uid, length)
                self._halt()
                continue
            self._return_to_idle()
            failures += 1
            if failures == _MAX_FAILURES:
                break
        raise NoisyField("tags answer but cannot be read")

    def _request(self, command: int) -> bool:
        """Whether anything answers a request or a wake-up. Tags that differ collide even here."""
        self._frame[0] = command
        if self._exchange(1, 7, 0) != _SILENCE:
            return True
        if not self._field:
            raise ReaderError("field is off")
        self.check()
        return False

    def _select_one(self) -> int:
        """Select one of the tags that are ready. Returns the length of `_uid`, or 0 on failure."""
        length = 0
        for level in range(3):
            if not self._resolve(level) or self._select(level) != _CLEAN:
                return 0
            more = self._reply[0] & _SAK_MORE_LEVELS
            for at in range(3 if more else 2, 6):
                self._uid[length] = self._frame[at]
                length += 1
            if not more:
                return length
        return 0

    def _resolve(self, level: int) -> bool:
        """Follow collisions, bit by bit, until `_frame` holds one tag's four bytes of a level."""
        frame = self._frame
        frame[0] = _SELECT + 2 * level
        known = 0
        while known < _LEVEL_BITS:
            whole = known >> 3
            spare = known & 7
            frame[1] = (2 + whole) << 4 | spare
            heard = self._exchange(2 + (known + 7) // 8, spare, spare)
            if heard < _COLLIDED or not 0 < self._reply_length <= 5 - whole:
                return False
            sent_bits = (1 << spare) - 1
            self._reply[0] = frame[2 + whole] & sent_bits | self._reply[0] & ~sent_bits
            for at in range(self._reply_length):
                frame[2 + whole + at] = self._reply[at]
            if heard == _CLEAN:
                return frame[2] ^ frame[3] ^ frame[4] ^ frame[5] == frame[6]
            known = self._known_after_collision(known)
        return known == _LEVEL_BITS

    def _known_after_collision(self, known: int) -> int:
        """How many bits can now be trusted; more than a level has if the chip cannot say.

        Drivers disagree on whether the chip counts the position from the level's first bit or from
        the FIFO's. The earlier reading is safe either way: bits up to the true collision are real,
        and at the collision itself both values are.
        """
        report = self._bus.read(_COLLISION)
        if report & _NO_POSITION:
            return _LEVEL_BITS + 1
        position = report & 0x1F or _LEVEL_BITS
        if position <= known:
            position += known & ~7
        return max(position, known + 1)

    def _select_known(self, uid: bytes) -> int:
        last = len(uid) // 3 - 1
        for level in range(last + 1):
            skip = 0 if level == last else 1
            self._frame[2] = _CASCADE_TAG
            for at in range(4 - skip):
                self._frame[2 + skip + at] = uid[3 * level + at]
            heard = self._select(level)
            if heard != _CLEAN:
                return heard
        return _SILENCE if self._reply[0] & _SAK_MORE_LEVELS else _CLEAN

    def _select(self, level: int) -> int:
        """Select the tags whose four bytes are in `_frame`. Their SAK is left in `_reply`."""
        frame = self._frame
        frame[0] = _SELECT + 2 * level
        frame[1] = 0x70
        frame[6] = frame[2] ^ frame[3] ^ frame[4] ^ frame[5]
        heard = self._exchange_with_crc(7)
        if heard == _SILENCE:
            return _SILENCE
        intact = heard == _CLEAN and self._reply_length == 3 and not _crc_a(self._reply, 3)
        return _CLEAN if intact else _GARBLED

    def _halt(self) -> None:
        self._frame[0] = _HALT
        self._frame[1] = 0
        self._exchange_with_crc(2)
        self._some_halted = True

    def _return_to_idle(self) -> None:
        """Send an invalid frame, which returns tags to idle. Else they miss the next request."""
        self._frame[0] = _HALT
        self._exchange(1, 0, 0)

    def _exchange_with_crc(self, count: int) -> int:
        crc = _crc_a(self._frame, count)
        self._frame[count] = crc & 0xFF
        self._frame[count + 1] = crc >> 8
        return self._exchange(count + 2, 0, 0)

    def _exchange(self, count: int, last_bits: int, align: int) -> int:
        """Send `count` bytes of `_frame`, and put what comes back in `_reply`."""
        bus = self._bus
        framing = align << 4 | last_bits
        bus.write(_COMMAND, _IDLE)
        bus.write(_IRQS, 0x7F)
        bus.write(_FIFO_LEVEL, 0x80)
        bus.fill_fifo(self._frame, count)
        bus.write(_BIT_FRAMING, framing)
        bus.write(_COMMAND, _TRANSCEIVE)
        bus.write(_BIT_FRAMING, _START_SEND | framing)
        if not self._await_reply():
            return _SILENCE
        errors = bus.read(_ERRORS)
        self._reply_length = min(bus.read(_FIFO_LEVEL), len(self._reply))
        bus.drain_fifo(self._reply, self._reply_length)
        # A collision spoils the parity as well, so it is looked for first.
        if errors & _ERROR_COLLISION:
            return _COLLIDED
        return _GARBLED if errors & _ERROR_DAMAGED else _CLEAN

    def _await_reply(self) -> bool:
        start = self._clock.ticks_us()
        while True:
            self._clock.sleep_us(_POLL_US)
            late = self._since(start) > _EXCHANGE_LIMIT_US
            irqs = self._bus.read(_IRQS)
            if irqs == 0xFF:
                raise ReaderError("MISO stays high")
            if irqs & (_IRQ_RECEIVED | _IRQ_TIMER):
                return bool(irqs & _IRQ_RECEIVED)
            if late:
                raise ReaderError("never finishes")

    def _since(self, start: int) -> int:
        return self._clock.ticks_diff(self._clock.ticks_us(), start)
