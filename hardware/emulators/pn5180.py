"""The PN5180: its host commands, BUSY line, registers and transceiver.

It is strict where the chip is said to be: a frame sent while BUSY is lost, a send needs a waiting
transmitter, and a tag that is still powering up or speaking hears nothing. Another field keeps
its own off, unless the host switches collision avoidance off.
"""

from hardware.emulators import iso15693 as air
from hardware.emulators.air import Antenna
from hardware.emulators.chip import DEAF, HANG, UNPLUGGED, Chip
from hardware.emulators.wires import InputPin, OutputPin, SpiBus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hardware.readers.ports import Clock

_SYSTEM_CONFIG = 0x00
_IRQ_STATUS = 0x02
_IRQ_CLEAR = 0x03
_RX_STATUS = 0x13
_TX_CONFIG = 0x18
_RF_STATUS = 0x1D
_RF_CONTROL_RX = 0x22
_REGISTER_COUNT = 0x2A

_RX_IRQ = 0x00001
_TX_IRQ = 0x00002
_IDLE_IRQ = 0x00004
_RF_OFF_IRQ = 0x00100
_RF_ON_IRQ = 0x00200
_RF_ACTIVE_ERROR_IRQ = 0x00400
_SOF_IRQS = 0x0C000
_ERROR_IRQ = 0x20000

_TX_DATA_ENABLE = 0x400
_TX_ISO_15693 = 0x7C0
_NO_COLLISION_AVOIDANCE = 0x01
_GAINS_DB = (33, 40, 50, 57)
# Assumed: the gain that the ISO 15693 configuration loads.
_DEFAULT_GAIN = 2
_TRANSCEIVE = 3
_IDLE, _WAIT_TRANSMIT, _TRANSMITTING, _WAIT_FOR_DATA, _RECEIVING = 0, 1, 2, 4, 5

# The product, firmware and EEPROM versions lie at 0x10, each with its minor number first.
_EEPROM = bytes(0x10) + b"\x00\x04\x00\x04\x00\x99" + bytes(0xE9)

_BOOT_US = 2_500
_SHORTEST_RESET_US = 10
# Assumed: no source gives these two.
_LOAD_CONFIG_US = 200
_FIELD_ON_US = 400


class Pn5180Chip(Chip):
    """No source says whether a bare end of frame raises the TX IRQ, so `eof_irq` offers both."""

    def __init__(self, spi: SpiBus, antenna: Antenna, clock: "Clock", eof_irq: bool = True) -> None:
        self._tags = air.VicinityTags(antenna)
        super().__init__(antenna, clock)
        self._eof_irq = eof_irq
        self.select = InputPin(1, self._on_select)
        self.reset = InputPin(1, self._on_reset)
        self.busy = OutputPin(self._is_busy)
        self._spi = spi
        self._reset_at = 0
        self._busy_until = 0
        self._tags_listen_at = 0
        # For each opcode: the shortest and longest frame, and what it does.
        self._commands: dict[int, tuple[int, int, Callable[[bytes], None]]] = {
            0x00: (6, 6, self._write_register),
            0x01: (6, 6, self._write_register),
            0x02: (6, 6, self._write_register),
            0x04: (2, 2, self._read_register),
            0x07: (3, 3, self._read_eeprom),
            0x09: (2, 262, self._send_data),
            0x0A: (2, 2, self._read_data),
            0x11: (3, 3, self._load_rf_config),
            0x16: (2, 2, self._rf_on),
            0x17: (2, 2, self._rf_off),
        }
        self._load_defaults()

    def _load_defaults(self) -> None:
        self._registers = [0] * _REGISTER_COUNT
        self._registers[_IRQ_STATUS] = _IDLE_IRQ
        self._state = _IDLE
        self._configs = [0, 0]
        self._frame = b""
        self._answer: bytes | None = None
        self._received = b""
        # What the transceiver has yet to do: when, the IRQs, its next state, and what it has read.
        self._coming: list[tuple[int, int, int, air.SlotReply | None]] = []

    def _switch_field(self, on: bool) -> None:
        was_on = self.antenna.field
        super()._switch_field(on)
        if was_on and not self.antenna.field:
            self._tags.lose_power(self._clock.ticks_us())
        elif self.antenna.field and not was_on:
            self._tags.gain_power(self._clock.ticks_us())

    def _on_reset(self, level: int) -> None:
        now = self._clock.ticks_us()
        if not level:
            self._reset_at = now
            self._switch_field(False)
        elif now - self._reset_at >= _SHORTEST_RESET_US:
            self._restart()
            self._busy_until = now + _BOOT_US

    def _is_busy(self) -> int:
        if self.fault == UNPLUGGED:
            return 0
        return int(bool(self._frame) or not self._listening())

    def _listening(self) -> bool:
        return (
            self.fault not in (HANG, UNPLUGGED)
            and self.reset.value() == 1
            and self._clock.ticks_us() >= self._busy_until
        )

    def _on_select(self, level: int) -> None:
        if not level:
            if self._listening():
                self._spi.join(self, self._exchange)
            return
        self._spi.leave(self)
        frame, self._frame = self._frame, b""
        if not frame:
            return
        if self._answer is None:
            self._run(frame)
        else:
            self._answer = None

    def _exchange(self, out: bytes) -> bytes:
        start = len(self._frame)
        self._frame += out
        answer = (self._answer or b"")[start : start + len(out)]
        return answer + b"\xff" * (len(out) - len(answer))

    def _run(self, frame: bytes) -> None:
        self._catch_up()
        command = self._commands.get(frame[0])
        if command and command[0] <= len(frame) <= command[1]:
            command[2](frame)
        else:
            self._refuse()

    def _refuse(self) -> None:
        self._registers[_IRQ_STATUS] |= _ERROR_IRQ

    def _catch_up(self) -> None:
        while self._coming and self._coming[0][0] <= self._clock.ticks_us():
            _, irqs, self._state, reply = self._coming.pop(0)
            self._registers[_IRQ_STATUS] |= irqs
            if reply:
                self._received = reply.data
                flags = reply.bad_crc << 16 | reply.collided << 18
                self._registers[_RX_STATUS] = len(reply.data) | flags

    def _write_register(self, frame: bytes) -> None:
        register, value = frame[1], int.from_bytes(frame[2:], "little")
        if register >= _REGISTER_COUNT:
            self._refuse()
            return
        if frame[0] == 0x01:
            value |= self._registers[register]
        elif frame[0] == 0x02:
            value &= self._registers[register]
        if register == _IRQ_CLEAR:
            self._registers[_IRQ_STATUS] &= ~value
        elif register not in (_IRQ_STATUS, _RX_STATUS, _RF_STATUS):
            self._registers[register] = value
        if register == _SYSTEM_CONFIG:
            if value & 7 != _TRANSCEIVE:
                self._state = _IDLE
                self._coming = []
            elif self._state == _IDLE:
                self._state = _WAIT_TRANSMIT

    def _read_register(self, frame: bytes) -> None:
        self._registers[_RF_STATUS] = self._state << 24 | self.antenna.field << 17
        if frame[1] == _RF_STATUS:
            self._registers[_RF_STATUS] |= self.antenna.in_other_field() << 16
        if frame[1] < _REGISTER_COUNT:
            self._answer = self._registers[frame[1]].to_bytes(4, "little")
        else:
            self._refuse()

    def _read_eeprom(self, frame: bytes) -> None:
        if frame[1] + frame[2] <= len(_EEPROM):
            self._answer = _EEPROM[frame[1] : frame[1] + frame[2]]
        else:
            self._refuse()

    def _read_data(self, frame: bytes) -> None:
        self._answer = self._received

    def _load_rf_config(self, frame: bytes) -> None:
        if frame[1] != 0xFF:
            self._configs[0] = frame[1]
            self._registers[_TX_CONFIG] = _TX_ISO_15693
        if frame[2] != 0xFF:
            self._configs[1] = frame[2]
            self._registers[_RF_CONTROL_RX] = _DEFAULT_GAIN
        self._busy_until = self._clock.ticks_us() + _LOAD_CONFIG_US

    def _rf_on(self, frame: bytes) -> None:
        self._busy_until = self._clock.ticks_us() + _FIELD_ON_US
        if self.antenna.field:
            return
        if self.antenna.in_other_field() and not frame[1] & _NO_COLLISION_AVOIDANCE:
            self.antenna.clashes += 1
            self._registers[_IRQ_STATUS] |= _RF_ACTIVE_ERROR_IRQ
            return
        self._switch_field(True)
        if self.antenna.field:
            self._registers[_IRQ_STATUS] |= _RF_ON_IRQ
            self._tags_listen_at = self._busy_until + self.antenna.power_up_us

    def _rf_off(self, frame: bytes) -> None:
        self._switch_field(False)
        self._registers[_IRQ_STATUS] |= _RF_OFF_IRQ

    def _send_data(self, frame: bytes) -> None:
        if self._state != _WAIT_TRANSMIT or frame[1] > 7:
            self._refuse()
            return
        now = self._clock.ticks_us()
        request = frame[2:] if self._registers[_TX_CONFIG] & _TX_DATA_ENABLE else None
        ends = now + air.END_OF_FRAME_US
        if request is not None:
            ends += air.REQUEST_START_US + (len(request) + 2) * air.BYTE_US
        self._state = _TRANSMITTING
        self._registers[_RX_STATUS] = 0
        sent = _TX_IRQ if request is not None or self._eof_irq else 0
        self._coming = [(ends, sent, _WAIT_FOR_DATA, None)]
        reply = self._reply_to(request) if now >= self._tags_listen_at else None
        if reply:
            begins = ends + air.REPLY_DELAY_US
            ends = begins + air.REPLY_US
            self._tags_listen_at = ends + air.TURNAROUND_US
            self._coming.append((begins + air.REPLY_START_US, _SOF_IRQS, _RECEIVING, None))
            self._coming.append((ends, _RX_IRQ, _WAIT_TRANSMIT, reply))
        self.antenna.air_us += ends - now

    def _reply_to(self, request: bytes | None) -> "air.SlotReply | None":
        if self._configs[0] not in (0x0D, 0x0E) or not self.antenna.field:
            return None
        gain = self._registers[_RF_CONTROL_RX] & 3
        self.antenna.gain_db = _GAINS_DB[gain] - _GAINS_DB[_DEFAULT_GAIN]
        reply = self._tags.next_slot() if request is None else self._tags.request(request)
        return reply if self._configs[1] == 0x8D and self.fault != DEAF else None
