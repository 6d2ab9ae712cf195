"""Emulated pins, and an SPI bus that counts and times what crosses it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hardware.readers.ports import Clock

    # In `SpiBus` the name `bytes` is taken by its count of them.
    Out = bytes | bytearray | memoryview
    Device = Callable[[bytes], bytes | None]


class InputPin:
    """A chip's input, which the host drives."""

    def __init__(self, level: int, on_change: "Callable[[int], None]") -> None:
        self._level = level
        self._on_change = on_change

    def value(self, level: int | None = None) -> int:
        if level is not None and int(bool(level)) != self._level:
            self._level ^= 1
            self._on_change(self._level)
        return self._level


class OutputPin:
    """A chip's output, which the host reads."""

    def __init__(self, read: "Callable[[], int]") -> None:
        self._read = read

    def value(self, level: int | None = None) -> int:
        if level is not None:
            raise ValueError("the chip drives this pin")
        return self._read()


class SpiBus:
    """Each transfer takes its time at `hertz` (none if 0), plus the host's own `call_us`."""

    def __init__(self, clock: "Clock", hertz: int = 2_000_000, call_us: int = 0) -> None:
        self.transfers = 0
        self.bytes = 0
        self._clock = clock
        self.hertz = hertz
        self._call_us = call_us
        self._selected: dict[object, Device] = {}

    def init(self, *, baudrate: int) -> None:
        self.hertz = baudrate

    def join(self, chip: object, exchange: "Device") -> None:
        """`chip` is selected. Its `exchange` answers each transfer, or leaves MISO floating."""
        self._selected[chip] = exchange

    def leave(self, chip: object) -> None:
        self._selected.pop(chip, None)

    def write(self, out: "Out") -> None:
        self.write_readinto(out, bytearray(len(out)))

    def write_readinto(self, out: "Out", into: "bytearray | memoryview") -> None:
        count = len(out)
        if len(into) != count:
            raise ValueError("buffers must be the same length")
        self.transfers += 1
        self.bytes += count
        duration = self._call_us + (8_000_000 * count // self.hertz if self.hertz else 0)
        if duration:
            self._clock.sleep_us(duration)
        heard = None
        for exchange in self._selected.values():
            answer = exchange(bytes(out))
            if answer is not None:
                # Two chips that drive MISO at once leave nothing to read.
                heard = answer if heard is None else bytes(count)
        into[:] = b"\xff" * count if heard is None else heard
