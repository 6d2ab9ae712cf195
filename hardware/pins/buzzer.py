"""A buzzer on one pin."""

from hardware.pins.library import PinLibrary

# Near the pitch at which small piezo discs are loudest.
_PITCH_HERTZ = 2_000


class Buzzer:
    """An active buzzer needs only power. A `passive` one is given a square wave."""

    def __init__(self, pins: PinLibrary, gpio: int, passive: bool = False) -> None:
        if passive:
            self._output = pins.claim("PWMOutputDevice", gpio, frequency=_PITCH_HERTZ)
        else:
            self._output = pins.claim("OutputDevice", gpio)
        self._sounding = 0.5 if passive else 1

    def sound(self, on: bool) -> None:
        self._output.value = self._sounding if on else 0

    def close(self) -> None:
        if not self._output.closed:
            self.sound(False)
            self._output.close()
