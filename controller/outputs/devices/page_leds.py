"""The LEDs as the shared page draws them."""

from controller.outputs.devices import Context
from controller.outputs.output import Output, Update


class PageLeds(Output):
    name = "page's LEDs"

    def __init__(self, context: Context) -> None:
        self._show_on_page = context.show_on_page

    def show(self, update: Update, now: float) -> None:
        if update.leds and update.leds_changed:
            self._show_on_page("leds", update.leds.frame.looks)


def create(context: Context) -> list[Output]:
    return [PageLeds(context)]
