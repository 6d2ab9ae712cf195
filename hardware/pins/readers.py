"""Readers wired straight to the Pi: on its SPI and pins, or on a serial port."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

from hardware.errors import PinError, ReaderError
from hardware.pins.clock import SystemClock
from hardware.pins.library import PinLibrary
from hardware.pins.spi import open_spi
from hardware.readers.chips import CHIPS, spi_driver, uart_driver
from hardware.readers.decoder import AddressDecoder
from hardware.readers.ports import Clock, Pin, Spi
from hardware.readers.reader import DEFAULT_SPI_KHZ, Reader

if TYPE_CHECKING:
    import serial

_PN532_BAUD = 115_200
_WRITE_LIMIT_S = 0.5


class SpiReaders:
    """PN5180s or MFRC522s on one SPI bus, in `readers`.

    Each has its own pin in `selects` and, if a PN5180, in `busy`. With `address` lines, `count`
    readers share one of each through decoders. The kernel's own select pins are left unwired,
    because a PN5180 must stay selected until it has raised BUSY.
    """

    def __init__(
        self,
        pins: PinLibrary,
        chip: str,
        selects: Sequence[int],
        busy: Sequence[int] = (),
        reset: int | None = None,
        address: Sequence[int] = (),
        count: int | None = None,
        bus: int = 0,
        device: int = 0,
        hertz: int = 1_000 * DEFAULT_SPI_KHZ,
        spi: Spi | None = None,
        clock: Clock | None = None,
    ) -> None:
        count = len(selects) if count is None else count
        driver = spi_driver(chip)
        _check_wiring(chip, len(selects), len(busy), reset is not None, len(address), count)
        clock = clock or SystemClock()
        with ExitStack() as claimed:

            def output(gpio: int, level: bool) -> Pin:
                line = pins.claim("OutputDevice", gpio, initial_value=level)
                return _GpioPin(claimed.enter_context(line))

            def busy_input(gpio: int) -> Pin:
                return _GpioPin(claimed.enter_context(pins.claim("InputDevice", gpio)))

            spi = spi or claimed.enter_context(closing(open_spi(bus, device, hertz)))
            decoder = AddressDecoder([output(gpio, False) for gpio in address]) if address else None
            select_lines = _spread([output(gpio, True) for gpio in selects], decoder, count)
            # An MFRC522 is reset by command, but runs only while its reset line is high.
            reset_line = None if reset is None else output(reset, True)
            busy_lines: Sequence[Pin | None] = [None] * count
            if CHIPS[chip].needs_busy_and_reset:
                busy_lines = _spread([busy_input(gpio) for gpio in busy], decoder, count)
            self.readers = [
                driver(spi, select, busy_line, reset_line, clock)
                for select, busy_line in zip(select_lines, busy_lines, strict=True)
            ]
            self._claimed = claimed.pop_all()

    def close(self) -> None:
        self._claimed.close()


def _check_wiring(
    chip: str, selects: int, busy: int, has_reset: bool, address: int, count: int
) -> None:
    if CHIPS[chip].needs_busy_and_reset and (busy != selects or not has_reset):
        raise PinError(f"{chip.upper()}s need a reset pin, and one busy pin for each select pin.")
    if address and selects != 1:
        raise PinError(f"Readers behind decoders share one select pin, not {selects}.")
    reach = 1 << address if address else selects
    if count > reach:
        raise PinError(
            f"These pins reach {reach} readers, not {count}. Add select or address pins."
        )


def _spread(lines: list[Pin], decoder: AddressDecoder | None, count: int) -> list[Pin]:
    """One line for each reader: a pin of its own, or the shared pin through the decoder."""
    if decoder is None:
        return lines[:count]
    return [decoder.line(lines[0], address) for address in range(count)]


class _GpioPin:
    def __init__(self, device: Any) -> None:
        # Use gpiozero's pin directly: its device wrapper takes several times as long a change.
        self._pin = device.pin

    def value(self, level: int | None = None) -> int:
        if level is None:
            return int(self._pin.state)
        self._pin.state = level
        return level


class SerialReader:
    """One reader on a serial port, alone in `readers`. It may be unplugged and plugged in again."""

    def __init__(self, path: str, clock: Clock | None = None, chip: str = "pn532") -> None:
        self._port = _Port(path)
        self.readers: list[Reader] = [uart_driver(chip)(self._port, clock or SystemClock())]

    def close(self) -> None:
        self._port.close()


class _Port:
    """Opens when it is used, and closes on any failure, which the reader reports as unknown."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._serial: serial.Serial | None = None

    @property
    def in_waiting(self) -> int:
        try:
            return self._opened().in_waiting
        except OSError as error:
            raise self._lost(error) from error

    def read(self, size: int) -> bytes:
        try:
            return self._opened().read(size)
        except OSError as error:
            raise self._lost(error) from error

    def write(self, out: bytes) -> None:
        try:
            self._opened().write(out)
        except OSError as error:
            raise self._lost(error) from error

    def close(self) -> None:
        if self._serial is not None:
            self._serial.close()
            self._serial = None

    def _opened(self) -> "serial.Serial":
        import serial

        if self._serial is None:
            self._serial = serial.Serial(
                self._path, _PN532_BAUD, timeout=0, write_timeout=_WRITE_LIMIT_S, exclusive=True
            )
        return self._serial

    def _lost(self, error: OSError) -> ReaderError:
        self.close()
        return ReaderError(f"{self._path} cannot be used: {error.strerror or error}")
