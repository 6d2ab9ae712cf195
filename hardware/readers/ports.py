"""What a driver is given. Shaped like MicroPython's own objects, so the Pico needs no adapters.

For the type checker only: this module is never copied to a Pico.
"""

from typing import Protocol, overload


class Spi(Protocol):
    """`machine.SPI`, in mode 0. The driver works the select line itself."""

    def init(self, *, baudrate: int) -> None: ...

    def write(self, out: bytes | bytearray | memoryview, /) -> None: ...

    def write_readinto(
        self, out: bytes | bytearray | memoryview, into: bytearray | memoryview, /
    ) -> None: ...


class Pin(Protocol):
    """`machine.Pin`: `value()` reads the level and `value(level)` drives it."""

    @overload
    def value(self, /) -> int: ...

    @overload
    def value(self, level: int, /) -> object: ...


class Clock(Protocol):
    """MicroPython's `time` module. Ticks may wrap, so compare them with `ticks_diff` only."""

    def ticks_us(self) -> int: ...

    def ticks_diff(self, later: int, earlier: int, /) -> int: ...

    def sleep_us(self, duration: int, /) -> None: ...


class Port(Protocol):
    """pyserial's `Serial`."""

    @property
    def in_waiting(self) -> int: ...

    def read(self, size: int, /) -> bytes: ...

    def write(self, out: bytes, /) -> object: ...
