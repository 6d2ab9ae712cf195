"""The buzzer on the Pi's pins."""

from controller.outputs.devices import Context
from controller.outputs.output import Output, Update
from hardware.pins.buzzer import Buzzer


class BuzzerOutput(Output):
    name = "buzzer"

    def __init__(self, buzzer: Buzzer) -> None:
        self._buzzer = buzzer

    def show(self, update: Update, now: float) -> None:
        if update.leds_changed:
            self._buzzer.sound(update.leds is not None and update.leds.frame.buzzing)


def create(context: Context) -> list[Output]:
    return [BuzzerOutput(context.pi.buzzer)] if context.pi and context.pi.buzzer else []
