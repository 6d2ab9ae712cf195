"""The MFRC522: its registers, FIFO, timer, CRC unit and transceiver."""

from hardware.emulators import iso14443 as air
from hardware.emulators.air import Antenna
from hardware.emulators.chip import DEAF, HANG, NO_FIELD, UNPLUGGED, Chip
from hardware.emulators.wires import InputPin, SpiBus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock

_COMMAND = 0x01
_COM_IRQ = 0x04
_DIV_IRQ = 0x05
_ERROR = 0x06
_FIFO_DATA = 0x09
_FIFO_LEVEL = 0x0A
_CONTROL = 0x0C
_BIT_FRAMING = 0x0D
_COLL = 0x0E
_MODE = 0x11
_TX_CONTROL = 0x14
_TX_ASK = 0x15
_CRC_HIGH = 0x21
_CRC_LOW = 0x22
_RF_CONFIG = 0x26
_T_MODE = 0x2A
_T_PRESCALER = 0x2B
_T_RELOAD_HIGH = 0x2C
_T_RELOAD_LOW = 0x2D
_VERSION = 0x37

_DEFAULTS = {
    _COMMAND: 0x20,
    _COM_IRQ: 0x14,
    _CONTROL: 0x10,
    _COLL: 0xA0,
    _MODE: 0x3F,
    _TX_CONTROL: 0x80,
    _RF_CONFIG: 0x48,
}
_GAINS_DB = (18, 23, 18, 23, 33, 38, 43, 48)
_DEFAULT_GAIN_DB = 33
_CRC_PRESETS = (0x0000, 0x6363, 0xA671, 0xFFFF)
_CALC_CRC, _TRANSCEIVE, _SOFT_RESET = 0x03, 0x0C, 0x0F
_TX_IRQ, _RX_IRQ, _ERROR_IRQ, _TIMER_IRQ, _CRC_IRQ = 0x40, 0x20, 0x02, 0x01, 0x04
_OVERFLOW, _COLLISION, _PARITY = 0x10, 0x08, 0x02
_FIFO_SIZE = 64


class Mfrc522Chip(Chip):
    """Drivers disagree on where the chip counts a collision's position from, so both are offered:
    from the first bit of the FIFO, or with `counts_from_uid`, of the UID's cascade level.
    """

    def __init__(
        self,
        spi: SpiBus,
        antenna: Antenna,
        clock: "Clock",
        version: int = 0x92,
        counts_from_uid: bool = False,
    ) -> None:
        self._tags = air.ProximityTags(antenna)
        super().__init__(antenna, clock)
        self.select = InputPin(1, self._on_select)
        self._spi = spi
        self._version = version
        self._counts_from_uid = counts_from_uid
        self._address = -1
        self._load_defaults()

    def _load_defaults(self) -> None:
        self._registers = [_DEFAULTS.get(register, 0) for register in range(64)]
        self._registers[_VERSION] = self._version
        self._fifo: list[int] = []
        self._sent_bits = 0
        # What the transceiver has yet to do: when, the IRQ, and what it has read.
        self._coming: list[tuple[int, int, air.BitReply | None]] = []

    def _switch_field(self, on: bool) -> None:
        was_on = self.antenna.field
        super()._switch_field(on)
        if self.antenna.field != was_on:
            self._tags.field_switched(self._clock.ticks_us())

    def _on_select(self, level: int) -> None:
        self._address = -1
        if level:
            self._spi.leave(self)
        else:
            self._spi.join(self, self._exchange)

    def _exchange(self, out: bytes) -> bytes | None:
        """After an address to write come its values. An address to read is answered a byte late."""
        if self.fault == UNPLUGGED:
            return None
        self._catch_up()
        answer = bytearray(len(out))
        for at, byte in enumerate(out):
            if self._address < 0:
                self._address = byte
            elif self._address & 0x80:
                answer[at] = self._read(self._address >> 1 & 0x3F)
                self._address = byte | 0x80
            else:
                self._write(self._address >> 1, byte)
        return bytes(answer)

    def _read(self, register: int) -> int:
        if register == _FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        if register == _FIFO_LEVEL:
            return len(self._fifo)
        if register == _TX_CONTROL and self.fault == NO_FIELD:
            return self._registers[register] & ~0x03
        return self._registers[register]

    def _write(self, register: int, value: int) -> None:
        registers = self._registers
        if register == _FIFO_DATA:
            self._push(value)
        elif register == _FIFO_LEVEL:
            if value & 0x80:
                self._fifo = []
                registers[_ERROR] &= ~_OVERFLOW
        elif register in (_COM_IRQ, _DIV_IRQ):
            # The top bit says whether the marked bits are to be set or cleared.
            marked = value & 0x7F
            registers[register] = registers[register] & ~marked | (marked if value & 0x80 else 0)
        elif register not in (_ERROR, _VERSION):
            registers[register] = value
            self._act_on(register, value)

    def _act_on(self, register: int, value: int) -> None:
        if register == _TX_CONTROL:
            self._switch_field(bool(value & 0x03))
        elif register == _COMMAND:
            self._coming = []
            if value & 0x0F == _SOFT_RESET:
                self._restart()
            elif value & 0x0F == _CALC_CRC:
                self._calculate_crc()
        elif register == _BIT_FRAMING and value & 0x80:
            transceiving = self._registers[_COMMAND] & 0x0F == _TRANSCEIVE
            if transceiving and self._fifo and self.fault != HANG:
                self._transmit(value & 0x07)

    def _push(self, byte: int) -> None:
        if len(self._fifo) < _FIFO_SIZE:
            self._fifo.append(byte)
        else:
            self._registers[_ERROR] |= _OVERFLOW

    def _calculate_crc(self) -> None:
        registers = self._registers
        crc = air.crc_a(bytes(self._fifo), _CRC_PRESETS[registers[_MODE] & 0x03])
        self._fifo = []
        registers[_CRC_LOW], registers[_CRC_HIGH] = crc[0], crc[1]
        registers[_DIV_IRQ] |= _CRC_IRQ

    def _transmit(self, last_bits: int) -> None:
        registers = self._registers
        now = self._clock.ticks_us()
        frame, self._fifo = bytes(self._fifo), []
        self._sent_bits = 8 * len(frame) - (-last_bits & 7)
        registers[_ERROR] = 0
        ends = now + air.air_us(self._sent_bits)
        self._coming = [(ends, _TX_IRQ, None)]
        self.antenna.gain_db = _GAINS_DB[registers[_RF_CONFIG] >> 4 & 7] - _DEFAULT_GAIN_DB
        # Tags understand only a field that is switched fully off and on.
        reply = self._tags.hear(frame, self._sent_bits, now) if registers[_TX_ASK] & 0x40 else None
        if reply and self.fault != DEAF:
            ends += air.REPLY_DELAY_US + air.air_us(reply.bits)
            self._coming.append((ends, _RX_IRQ, reply))
        elif registers[_T_MODE] & 0x80:
            self._coming.append((ends + self._timer_us(), _TIMER_IRQ, None))
        self.antenna.air_us += ends - now

    def _timer_us(self) -> int:
        registers = self._registers
        prescaler = (registers[_T_MODE] & 0x0F) << 8 | registers[_T_PRESCALER]
        reload = registers[_T_RELOAD_HIGH] << 8 | registers[_T_RELOAD_LOW]
        return (2 * prescaler + 1) * (reload + 1) * 100 // 1356

    def _catch_up(self) -> None:
        while self._coming and self._coming[0][0] <= self._clock.ticks_us():
            _, irq, reply = self._coming.pop(0)
            self._registers[_COM_IRQ] |= irq
            if reply:
                self._receive(reply)

    def _receive(self, reply: air.BitReply) -> None:
        registers = self._registers
        align = registers[_BIT_FRAMING] >> 4 & 0x07
        keeps_values = registers[_COLL] & 0x80
        value = reply.value
        registers[_COLL] = keeps_values | 0x20
        if reply.collision >= 0:
            registers[_ERROR] |= _COLLISION
            before = max(self._sent_bits - 16, 0) if self._counts_from_uid else align
            position = before + reply.collision + 1
            if position <= 32 and reply.bits:
                registers[_COLL] = keeps_values | position & 0x1F
            if not keeps_values:
                value &= (2 << reply.collision) - 1
        if reply.bad_parity:
            registers[_ERROR] |= _PARITY
            registers[_COM_IRQ] |= _ERROR_IRQ
        bits = align + reply.bits
        for at in range(0, bits, 8):
            self._push(value << align >> at & 0xFF)
        registers[_CONTROL] = 0x10 | bits % 8
