"""The MFRC522's registers and FIFO, over SPI."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Pin, Spi

_FIFO = 0x09
_READ = 0x80
_LONGEST = 9


class Mfrc522Bus:
    def __init__(self, spi: "Spi", select: "Pin") -> None:
        self._spi = spi
        self._select = select
        self._out = bytearray(_LONGEST + 1)
        self._in = bytearray(_LONGEST + 1)
        # Slicing allocates, so there is a slice ready for every length of transfer.
        self._outs = [memoryview(self._out)[: size + 1] for size in range(_LONGEST + 1)]
        self._ins = [memoryview(self._in)[: size + 1] for size in range(_LONGEST + 1)]

    def set_speed(self, khz: int) -> None:
        self._spi.init(baudrate=1_000 * khz)

    def write(self, register: int, value: int) -> None:
        self._out[0] = register << 1
        self._out[1] = value
        self._transfer(1)

    def read(self, register: int) -> int:
        self._out[0] = _READ | register << 1
        self._out[1] = 0
        self._transfer(1)
        return self._in[1]

    def fill_fifo(self, source: bytearray, count: int) -> None:
        self._out[0] = _FIFO << 1
        for at in range(count):
            self._out[at + 1] = source[at]
        self._transfer(count)

    def drain_fifo(self, into: bytearray, count: int) -> None:
        # The address is repeated for each byte, and each answer comes one byte late.
        for at in range(count):
            self._out[at] = _READ | _FIFO << 1
        self._out[count] = 0
        self._transfer(count)
        for at in range(count):
            into[at] = self._in[at + 1]

    def _transfer(self, count: int) -> None:
        self._select.value(0)
        try:
            self._spi.write_readinto(self._outs[count], self._ins[count])
        finally:
            self._select.value(1)
