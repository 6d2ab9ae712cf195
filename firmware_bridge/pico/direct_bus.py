"""The PN5180's bus through the Pico's own registers, in machine code.

`machine.SPI` and `machine.Pin` still set the hardware up. Going through them for each frame takes
several times as long as the frame itself. Whenever the chip is slow to move BUSY, the portable
bus takes over the waiting, and raises its usual errors.
"""

import sys
from array import array

import micropython  # type: ignore[import-not-found]
from micropython import const

from firmware_bridge.pico import pins
from hardware.errors import ReaderError
from hardware.readers.pn5180_bus import Pn5180Bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hardware.readers.ports import Clock, Pin, Spi

    # In viper, these turn a buffer or an address into a pointer to bytes or to 32-bit words.
    ptr8: Any = None
    ptr32: Any = None

# From the Pico SDK's headers: the addresses of SPI0, and of GPIO_OUT_SET and GPIO_OUT_CLR.
_CHIPS = {
    "RP2040": (0x4003C000, 0xD0000014, 0xD0000018),
    "RP2350": (0x40080000, 0xD0000018, 0xD0000020),
}
# The same on both chips: the GPIO block, and the places of registers in it and in SPI0, in words.
_GPIO_BLOCK = 0xD0000000
_GPIO_IN = const(1)
_GPIO_OUT = const(4)
_SPI_DATA = const(2)
_SPI_STATUS = const(3)
_HAS_RECEIVED = const(4)
_FIFO_BYTES = const(8)
_FILLER = const(0xFF)

# The places in `DirectBus._wiring`.
_SPI = const(0)
_SET = const(1)
_CLEAR = const(2)
_GPIO = const(3)
_SELECT = const(4)
_BUSY = const(5)
_ADDRESS_LINES = const(6)
_ADDRESS = const(7)

_WRITE = const(0)
_READ = const(1)

# About 100 us of looking at BUSY.
_LOOKS = const(300)
# MicroPython finds a module's own names sooner than the built-in ones.
_length = len


def _registers() -> "tuple[int, int, int] | None":
    machine = getattr(sys.implementation, "_machine", "")
    for chip, registers in _CHIPS.items():
        if sys.platform == "rp2" and chip in machine:
            return registers
    return None


REGISTERS = _registers()
"""None on any other chip, which gets the portable bus."""


class DirectBus(Pn5180Bus):
    def __init__(
        self, spi: "Spi", select: "Pin", busy: "Pin", reset: "Pin", clock: "Clock", address: int
    ) -> None:
        super().__init__(spi, select, busy, reset, clock)
        lines = [1 << number for number in pins.ADDRESS]
        own = sum([lines[bit] for bit in range(len(lines)) if address >> bit & 1])
        masks = (1 << pins.SELECT, 1 << pins.BUSY, sum(lines), own)
        self._wiring = array("I", (REGISTERS or ()) + (_GPIO_BLOCK,) + masks)

    @micropython.viper
    def frame(self, out: object) -> int:
        return int(self._transfer(out, _WRITE))

    @micropython.viper
    def frames(self, commands: object) -> int:
        for command in commands:  # type: ignore[attr-defined]
            self._transfer(command, _WRITE)
        return 0

    @micropython.viper
    def read(self, into: object) -> int:
        return int(self._transfer(into, _READ))

    @micropython.viper
    def ask(self, command: object) -> int:
        self._transfer(command, _WRITE)
        word = self._word
        self._transfer(word, _READ)
        answer = ptr32(word)[0]
        if answer == -1:
            raise ReaderError("MISO stays high")
        return answer & 0x0FFFFFFF  # type: ignore[no-any-return]

    @micropython.viper
    def _transfer(self, data: object, is_read: int) -> int:
        """Sends `data`, or sends as many filler bytes and fills `data` with the answer."""
        wiring = ptr32(self._wiring)
        gpio = ptr32(wiring[_GPIO])
        busy = wiring[_BUSY]
        # Reading a pin through the decoder points the decoder at this reader.
        if gpio[_GPIO_OUT] & wiring[_ADDRESS_LINES] != wiring[_ADDRESS] or gpio[_GPIO_IN] & busy:
            self._await_idle()
        spi = ptr32(wiring[_SPI])
        buffer = ptr8(data)
        size = int(_length(data))  # type: ignore[arg-type]
        sent = 0
        received = 0
        ptr32(wiring[_CLEAR])[0] = wiring[_SELECT]
        while received < size:
            if sent < size and sent - received < _FIFO_BYTES:
                spi[_SPI_DATA] = _FILLER if is_read else buffer[sent]
                sent += 1
            elif spi[_SPI_STATUS] & _HAS_RECEIVED:
                byte = spi[_SPI_DATA]
                if is_read:
                    buffer[received] = byte
                received += 1
        looks = _LOOKS
        while looks and not gpio[_GPIO_IN] & busy:
            looks -= 1
        if not looks:
            self._release_once_busy()
        ptr32(wiring[_SET])[0] = wiring[_SELECT]
        looks = _LOOKS
        while looks and gpio[_GPIO_IN] & busy:
            looks -= 1
        if not looks:
            self._await_idle()
        return 0
