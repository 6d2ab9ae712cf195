"""A rack in which any wire of the build guide can be opened, or stuck low or high.

An open line takes the level of its pull resistor. Where the guide has none, the level is assumed:
an open MISO, NSS or RST reads high, and an open MOSI or address line low. The outputs of a
74HC138 with no supply are taken to read high.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from hardware.emulators.chip import NO_FIELD, UNPLUGGED
from hardware.emulators.pn5180 import Pn5180Chip
from hardware.emulators.rack import Rack
from hardware.emulators.wires import SpiBus
from hardware.readers.ports import Clock

State = Literal["open", "low", "high"]
Where = int | Literal["host", "first 74HC138", "second 74HC138", "74HC4067"]
"""A reader's address for its own wire, or the part at whose pin a shared line is broken."""
_Exchange = Callable[[bytes], bytes | None]

_HIGH_WHEN_OPEN = ("MISO", "SELECT", "RESET")
_SUPPLIES = {"5 V": NO_FIELD, "3.3 V": UNPLUGGED, "ground": UNPLUGGED}


class FaultyRack(Rack):
    """`max_hertz` is, by address, the fastest clock that a reader's long leads can carry."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.max_hertz: dict[int, int] = {}
        self._stuck: dict[tuple[Where, str], int] = {}
        self._selected: set[int] = set()
        self._held_selected: set[int] = set()
        super().__init__(*arguments, **options)

    def break_wire(self, wire: str, state: State, at: Where = "host") -> None:
        """`wire` is a supply, A0 to A3, or a signal by its name in the guide's table for the Pico.

        SELECT at a reader is its NSS. At the host, a supply is that of all the readers.
        """
        is_high = wire in _HIGH_WHEN_OPEN if state == "open" else state == "high"
        self._stuck[at, wire] = int(is_high)
        if wire == "SELECT" and isinstance(at, int) and not is_high:
            self._held_selected.add(at)
        for address, chip in enumerate(self.chips):
            if wire in _SUPPLIES and at in ("host", address):
                chip.fail(_SUPPLIES[wire], lasting=True)
        self._on_select(self.select.value())
        self._on_reset(self.reset.value())

    def _level(self, wire: str, at: Where, driven: int) -> int:
        return self._stuck.get((at, wire), self._stuck.get(("host", wire), driven))

    def _address_at(self, part: Where) -> int | None:
        """The address as this part sees it, or None if it has no supply."""
        if (part, "3.3 V") in self._stuck or (part, "ground") in self._stuck:
            return None
        levels = (self._level(f"A{bit}", part, pin.value()) for bit, pin in enumerate(self.address))
        return sum(level << bit for bit, level in enumerate(levels))

    def _on_address(self, _level: int) -> None:
        self._on_select(self.select.value())

    def _on_select(self, level: int) -> None:
        selected = set(self._held_selected)
        decoders: tuple[Where, Where] = ("first 74HC138", "second 74HC138")
        for half, decoder in enumerate(decoders):
            if not self._level("SELECT", decoder, level):
                address = self._address_at(decoder)
                is_enabled = address is not None and address >> 3 == half
                if address is not None and is_enabled and not self._stuck.get((address, "SELECT")):
                    selected.add(address)
        for address in sorted(selected ^ self._selected):
            if address < len(self.chips):
                self.chips[address].select.value(address not in selected)
        self._selected = selected

    def _is_busy(self) -> int:
        address = self._address_at("74HC4067")
        if address is None or address >= len(self.chips):
            return self._level("BUSY", "host", 0)
        chip = self.chips[address]
        return self._level("BUSY", address, isinstance(chip, Pn5180Chip) and chip.busy.value())

    def _on_reset(self, level: int) -> None:
        for address, chip in enumerate(self.chips):
            if isinstance(chip, Pn5180Chip):
                chip.reset.value(self._level("RESET", address, level))

    def _make_bus(self, hertz: int, call_us: int) -> SpiBus:
        return _TappedBus(self.clock, hertz, call_us, self._transfer)

    def _transfer(self, chip: object, exchange: _Exchange, out: bytes) -> bytes | None:
        """What the host receives from one selected chip, through its wires."""
        address = next(address for address, each in enumerate(self.chips) if each is chip)
        if self._level("SCK", address, -1) >= 0:
            return None
        mosi, miso = self._level("MOSI", address, -1), self._level("MISO", address, -1)
        answer = exchange(out if mosi < 0 else bytes([0xFF * mosi]) * len(out))
        if miso >= 0:
            return bytes([0xFF * miso]) * len(out)
        if answer and self.spi.hertz > self.max_hertz.get(address, self.spi.hertz):
            # The reply arrives a bit late.
            return (int.from_bytes(answer, "big") >> 1).to_bytes(len(answer), "big")
        return answer


class _TappedBus(SpiBus):
    def __init__(
        self,
        clock: Clock,
        hertz: int,
        call_us: int,
        tap: Callable[[object, _Exchange, bytes], bytes | None],
    ) -> None:
        super().__init__(clock, hertz, call_us)
        self._tap = tap

    def join(self, chip: object, exchange: _Exchange) -> None:
        super().join(chip, partial(self._tap, chip, exchange))
