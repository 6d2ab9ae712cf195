"""Up to sixteen emulated readers behind address decoders, wired as in the build guide."""

from hardware.emulators.air import Antenna
from hardware.emulators.clock import VirtualClock
from hardware.emulators.mfrc522 import Mfrc522Chip
from hardware.emulators.pn5180 import Pn5180Chip
from hardware.emulators.wires import InputPin, OutputPin, SpiBus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock
    from hardware.readers.reader import Reader

_ADDRESS_LINES = 4
_EMULATORS: "dict[str, type[Pn5180Chip | Mfrc522Chip]]" = {
    "pn5180": Pn5180Chip,
    "mfrc522": Mfrc522Chip,
}


class Rack:
    """The host's side is `spi` and the pins `address`, `select`, `busy` and `reset`."""

    def __init__(
        self,
        count: int,
        chip: str = "pn5180",
        clock: "Clock | None" = None,
        seed: int = 0,
        hertz: int = 2_000_000,
        call_us: int = 0,
    ) -> None:
        if not 0 <= count <= 1 << _ADDRESS_LINES or chip not in _EMULATORS:
            raise ValueError("a rack holds up to 16 of pn5180 or mfrc522")
        self.clock: Clock = clock or VirtualClock()
        self.spi = self._make_bus(hertz, call_us)
        self.antennas = [Antenna(seed * 16 + index) for index in range(count)]
        self._chip = chip
        self.chips: list[Pn5180Chip | Mfrc522Chip] = [
            _EMULATORS[chip](self.spi, antenna, self.clock) for antenna in self.antennas
        ]
        self.address = [InputPin(0, self._on_address) for _ in range(_ADDRESS_LINES)]
        self.select = InputPin(1, self._on_select)
        self.busy = OutputPin(self._is_busy)
        self.reset = InputPin(1, self._on_reset)
        self._addressed = self.chips[0] if count else None

    def readers(self) -> "list[Reader]":
        """A real driver for each chip, not yet reset."""
        # Imported late, so that the rack can also stand under firmware of an earlier release.
        from hardware.readers.chips import spi_driver
        from hardware.readers.decoder import AddressDecoder

        driver, line = spi_driver(self._chip), AddressDecoder(self.address).line
        return [
            driver(self.spi, line(self.select, a), line(self.busy, a), self.reset, self.clock)
            for a in range(len(self.chips))
        ]

    def _make_bus(self, hertz: int, call_us: int) -> SpiBus:
        return SpiBus(self.clock, hertz, call_us)

    def _on_address(self, _level: int) -> None:
        index = sum(pin.value() << bit for bit, pin in enumerate(self.address))
        self._on_select(1)
        self._addressed = self.chips[index] if index < len(self.chips) else None
        self._on_select(self.select.value())

    def _on_select(self, level: int) -> None:
        if self._addressed:
            self._addressed.select.value(level)

    def _is_busy(self) -> int:
        # An empty socket's line is pulled low.
        return self._addressed.busy.value() if isinstance(self._addressed, Pn5180Chip) else 0

    def _on_reset(self, level: int) -> None:
        for chip in self.chips:
            if isinstance(chip, Pn5180Chip):
                chip.reset.value(level)
