"""Turns the lights of places into the pixels of strips, and sends the bridges theirs."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

from controller.config.schema import LightsConfig
from controller.config.wiring import GPIO
from controller.outputs.lights import Colour, Lights
from controller.outputs.output import LedFrame, Output, Update
from controller.table.timing import is_due

DARK = (0, 0, 0)
CHANNEL_MILLIAMPS = 20
"""The usual planning figure for one colour of a WS2812 at full brightness."""
IDLE_MILLIAMPS = 1


class LedDisplay(Output):
    """Draws `leds`, which the pipeline then passes to every other output as `Update.leds`.

    `own_strips` are the lengths of the strips that are on the Pi, not on a bridge.
    """

    name = "lights"

    def __init__(self, power: LightsConfig, own_strips: Mapping[str, int]) -> None:
        self._lights = Lights()
        self._power = power
        self._own_strips = own_strips
        self.leds: LedFrame | None = None

    def show(self, update: Update, now: float) -> None:
        if not (update.view_changed or update.touched or is_due(self.wake_at(), now)):
            return
        # If drawing fails, no old frame may stand: it could leave the buzzer sounding.
        self.leds = None
        if update.view_changed:
            self._lights.show(update.view, update.board, update.notices, now)
        for place in update.touched:
            self._lights.touch(place, now)
        self.leds = self._draw(update, now)

    def wake_at(self) -> float | None:
        return self.leds.frame.next_at if self.leds else None

    def _draw(self, update: Update, now: float) -> LedFrame:
        frame = self._lights.frame(now)
        lengths = {spec.name: spec.leds for spec in update.bridges} | dict(self._own_strips)
        strips: dict[str, list[Colour]] = {name: [DARK] * n for name, n in lengths.items() if n}
        for place, colour in frame.colours.items():
            for led in update.wiring.leds.get(place, ()):
                strips[led.strip][led.number] = colour
        return LedFrame(frame, {name: self._limit(name, strips[name]) for name in strips})

    def _limit(self, strip: str, pixels: list[Colour]) -> list[Colour]:
        # A plain LED is on or off, and its resistor sets its current.
        if strip == GPIO:
            return pixels
        return limit(pixels, self._power.brightness, self._power.milliamps)


class BridgeLeds(Output):
    """The strips on the bridges. `send` takes a bridge's name, its RGB bytes and the time."""

    name = "bridges' LEDs"

    def __init__(self, send: Callable[[str, bytes, float], None]) -> None:
        self._send = send

    def show(self, update: Update, now: float) -> None:
        if update.leds and update.leds_changed:
            for spec in update.bridges:
                if spec.leds:
                    self._send(spec.name, bytes(chain(*update.leds.strips[spec.name])), now)


def limit(pixels: Sequence[Colour], brightness: float, milliamps: float) -> list[Colour]:
    """The pixels at `brightness` (0 to 1), dimmed together if they would draw more than allowed."""
    wanted = sum(map(sum, pixels)) * CHANNEL_MILLIAMPS / 255
    spare = max(0.0, milliamps - IDLE_MILLIAMPS * len(pixels))
    scale = min(brightness, spare / wanted) if wanted else 0.0
    return [(int(r * scale), int(g * scale), int(b * scale)) for r, g, b in pixels]
