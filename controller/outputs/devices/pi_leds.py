"""The LEDs on the Pi's own pins: a WS2812 strip, and plain LEDs."""

from collections.abc import Callable, Sequence

from controller.config.wiring import GPIO, STRIP
from controller.outputs.devices import Context
from controller.outputs.lights import Colour
from controller.outputs.output import Output, Update

STRIP_NAMES = {STRIP: "LED strip", GPIO: "plain LEDs"}


class PiLeds(Output):
    def __init__(self, strip: str, write: Callable[[Sequence[Colour]], None]) -> None:
        self.name = STRIP_NAMES[strip]
        self._strip = strip
        self._write = write

    def show(self, update: Update, now: float) -> None:
        if update.leds and update.leds_changed:
            self._write(update.leds.strips[self._strip])


def create(context: Context) -> list[Output]:
    strips = context.pi.strips if context.pi else {}
    return [PiLeds(strip, write) for strip, write in strips.items()]
