"""Keeps a strip of LEDs within what its supply can give."""

from collections.abc import Sequence

from controller.outputs.lights.patterns import Colour

CHANNEL_MILLIAMPS = 20
"""The usual planning figure for one colour of a WS2812 at full brightness."""
IDLE_MILLIAMPS = 1


def limit(pixels: Sequence[Colour], brightness: float, milliamps: float) -> list[Colour]:
    """The pixels at `brightness` (0 to 1), dimmed together if they would draw more than allowed."""
    wanted = sum(map(sum, pixels)) * CHANNEL_MILLIAMPS / 255
    spare = max(0.0, milliamps - IDLE_MILLIAMPS * len(pixels))
    scale = min(brightness, spare / wanted) if wanted else 0.0
    return [(int(r * scale), int(g * scale), int(b * scale)) for r, g, b in pixels]
