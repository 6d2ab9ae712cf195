"""Loops over bytes, which MicroPython's viper compiler turns into machine code on the Pico."""

import micropython  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    ptr8 = bytearray  # In viper, a pointer to the bytes of any buffer.


@micropython.viper
def crc(data: object, start: int) -> int:
    """The same as `protocol.portable_crc`."""
    source = ptr8(data)  # type: ignore[call-overload]
    value = start
    for at in range(int(len(data))):  # type: ignore[arg-type]  # noqa: RUF046
        mix = (value >> 8) ^ source[at]
        mix ^= mix >> 4
        value = ((value << 8) ^ (mix << 12) ^ (mix << 5) ^ mix) & 0xFFFF
    return value


@micropython.viper
def to_strip_order(colours: ptr8, into: ptr8, size: int) -> int:
    """Copies red, green, blue as green, red, blue, which is how a WS2812 takes them."""
    for at in range(0, size, 3):
        into[at] = colours[at + 1]
        into[at + 1] = colours[at]
        into[at + 2] = colours[at + 2]
    return size
