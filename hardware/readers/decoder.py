"""Many readers on few pins: shared address lines choose whose select and busy lines are meant."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hardware.readers.ports import Pin


class AddressDecoder:
    """The address lines, least significant first, of the 74HC138s and the 74HC4067."""

    def __init__(self, address_pins: "Sequence[Pin]") -> None:
        self._pins = address_pins
        self.address = -1

    def line(self, pin: "Pin", address: int) -> "Pin":
        """The shared `pin` as the reader at `address` sees it."""
        if not 0 <= address < 1 << len(self._pins):
            raise ValueError(f"{len(self._pins)} address lines cannot reach reader {address}")
        return _AddressedPin(self, pin, address)

    def point_at(self, address: int) -> None:
        # The lines change one by one, and so pass through other addresses. That is safe, because
        # drivers release the select line after every frame, even a failed one.
        for bit in range(len(self._pins)):
            self._pins[bit].value(address >> bit & 1)
        self.address = address


class _AddressedPin:
    def __init__(self, decoder: AddressDecoder, pin: "Pin", address: int) -> None:
        self._decoder = decoder
        self._pin = pin
        self._address = address

    def value(self, level: int | None = None) -> int:
        if self._decoder.address != self._address:
            self._decoder.point_at(self._address)
        if level is None:
            return self._pin.value()
        self._pin.value(level)
        return level
