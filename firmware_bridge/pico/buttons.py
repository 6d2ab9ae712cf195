"""The table's buttons, each between a pin and ground."""

from machine import Pin, Timer  # type: ignore[import-not-found]

from firmware_bridge.pico import pins

SAMPLE_MS = 10
# A level counts once it has held for three samples, which no bounce or spike does.
_STEADY = 0b111


class PicoButtons:
    """Samples on a timer, since a quick press can come and go during one inventory."""

    def __init__(self) -> None:
        self._buttons = [_Button(name, number) for name, number in pins.BUTTONS.items()]
        self._timer = Timer(period=SAMPLE_MS, mode=Timer.PERIODIC, callback=self._sample)

    def take(self) -> str:
        """A button that has been pressed since it was last taken, or nothing."""
        for button in self._buttons:
            if button.pressed:
                button.pressed = False
                return button.name
        return ""

    def _sample(self, _timer: object) -> None:
        for button in self._buttons:
            button.sample()


class _Button:
    def __init__(self, name: str, number: int) -> None:
        self.name = name
        self.pressed = False
        self._pin = Pin(number, Pin.IN, Pin.PULL_UP)
        self._levels = 0
        # Start as down, so that a button that is stuck at power-on makes no press.
        self._down = True

    def sample(self) -> None:
        self._levels = (self._levels << 1 | self._pin.value()) & _STEADY
        if self._levels == _STEADY:
            self._down = False
        elif self._levels == 0 and not self._down:
            self._down = self.pressed = True
