"""The registry of reader chips. Runs under MicroPython.

The Pico, the Pi's own pins, the serial protocol and the config all take their chips from `CHIPS`.
To add a chip, write its driver, list it here, and name its files in `firmware_bridge/flash.py`.
"""

from hardware.errors import UnsupportedChip
from hardware.readers.mfrc522 import Mfrc522
from hardware.readers.pn5180 import Pn5180

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hardware.readers.ports import Clock, Pin, Port, Spi
    from hardware.readers.reader import Reader

    # Takes the bus, the select, busy and reset lines, and the clock.
    SpiDriver = Callable[[Spi, Pin, Pin | None, Pin | None, Clock], Reader]
    UartDriver = Callable[[Port, Clock], Reader]

ISO_15693 = "ISO 15693"
ISO_14443A = "ISO 14443A"


class ChipType:
    """One kind of chip: the `standard` of the tags that it reads, and its driver for each bus.

    A chip that `needs_busy_and_reset` has those two lines as well as SPI's four. One that
    `senses_other_fields` raises `FieldBlocked` rather than start its field inside another.
    """

    def __init__(
        self,
        standard: str,
        spi: "SpiDriver | None" = None,
        uart: "UartDriver | None" = None,
        needs_busy_and_reset: bool = False,
        senses_other_fields: bool = False,
    ) -> None:
        self.standard = standard
        self.spi = spi
        self.uart = uart
        self.needs_busy_and_reset = needs_busy_and_reset
        self.senses_other_fields = senses_other_fields


def _pn5180(
    spi: "Spi", select: "Pin", busy: "Pin | None", reset: "Pin | None", clock: "Clock"
) -> "Reader":
    if busy is None or reset is None:
        raise ValueError("a PN5180 needs a busy and a reset line")
    return Pn5180(spi, select, busy, reset, clock)


def _mfrc522(
    spi: "Spi", select: "Pin", _busy: "Pin | None", _reset: "Pin | None", clock: "Clock"
) -> "Reader":
    return Mfrc522(spi, select, clock)


def _pn532(port: "Port", clock: "Clock") -> "Reader":
    # Imported here because a Pico has no serial readers, and so does not get this file.
    from hardware.readers.pn532 import Pn532

    return Pn532(port, clock)


CHIPS = {
    "pn5180": ChipType(ISO_15693, spi=_pn5180, needs_busy_and_reset=True, senses_other_fields=True),
    "mfrc522": ChipType(ISO_14443A, spi=_mfrc522),
    "pn532": ChipType(ISO_14443A, uart=_pn532),
}


def spi_driver(chip: str) -> "SpiDriver":
    """The function that makes a driver for this chip on an SPI bus."""
    if chip in CHIPS and (driver := CHIPS[chip].spi):
        return driver
    raise _unsupported(chip, "SPI", [name for name in CHIPS if CHIPS[name].spi])


def uart_driver(chip: str) -> "UartDriver":
    """The function that makes a driver for this chip on a serial port."""
    if chip in CHIPS and (driver := CHIPS[chip].uart):
        return driver
    raise _unsupported(chip, "a serial port", [name for name in CHIPS if CHIPS[name].uart])


def _unsupported(chip: str, bus: str, others: "list[str]") -> UnsupportedChip:
    return UnsupportedChip(f"A {chip} cannot be read over {bus}. Choose {' or '.join(others)}.")
