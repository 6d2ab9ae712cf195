"""Turns the lights of places into the pixels of strips."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from controller.config.hardware_map import HardwareMap
from controller.config.schema import LightsConfig
from controller.config.wiring import GPIO
from controller.outputs.lights import Colour, LightFrame, Lights, limit
from controller.rules.pieces import Board
from controller.table.views import Notice, PublicView

DARK = (0, 0, 0)


class LedFrame(NamedTuple):
    """One frame, and its pixels by strip."""

    frame: LightFrame
    strips: Mapping[str, Sequence[Colour]]


class LedDisplay:
    """`own_strips` are the lengths of the strips that are on the Pi, not on a bridge."""

    def __init__(self, power: LightsConfig, own_strips: Mapping[str, int]) -> None:
        self._lights = Lights()
        self._power = power
        self._own_strips = own_strips
        self.wake_at: float | None = None

    def show(self, view: PublicView, board: Board, notices: Sequence[Notice], now: float) -> None:
        self._lights.show(view, board, notices, now)
        self.wake_at = now

    def touch(self, place: str, now: float) -> None:
        self._lights.touch(place, now)
        self.wake_at = now

    def draw(self, hardware_map: HardwareMap, now: float) -> LedFrame | None:
        """The next frame, if one is due."""
        if self.wake_at is None or now < self.wake_at:
            return None
        frame = self._lights.frame(now)
        self.wake_at = frame.next_at
        lengths = {spec.name: spec.leds for spec in hardware_map.bridges} | dict(self._own_strips)
        strips: dict[str, list[Colour]] = {name: [DARK] * n for name, n in lengths.items() if n}
        for place, colour in frame.colours.items():
            for led in hardware_map.wiring.leds.get(place, ()):
                strips[led.strip][led.number] = colour
        return LedFrame(frame, {name: self._limit(name, strips[name]) for name in strips})

    def _limit(self, strip: str, pixels: list[Colour]) -> list[Colour]:
        # A plain LED is on or off, and its resistor sets its current.
        if strip == GPIO:
            return pixels
        return limit(pixels, self._power.brightness, self._power.milliamps)
