from contextlib import closing
from dataclasses import replace

import pytest

from hardware.errors import PinError
from hardware.pins.buttons import Debounce, GpioButtons
from tests.daemons import until


@pytest.mark.parametrize(
    ("looks", "presses"),
    [("0110", 1), ("0101010", 0), ("0111011100", 1), ("01100110", 2), ("1111", 0), ("10011", 1)],
)
def test_spikes_bounces_and_a_button_held_from_the_start_are_no_presses(looks, presses):
    first, *rest = (look == "1" for look in looks)
    button = Debounce(first)
    assert sum(button.pressed(level) for level in rest) == presses


@pytest.mark.parametrize("edges", ["work", "known to fail", "found to fail"])
def test_each_press_is_told_once(pins, edges):
    def refuse():
        raise RuntimeError("Failed to add edge detection")

    if edges == "found to fail":
        pins.factory.pin(17)._enable_event_detect = refuse
    pressed = []
    library = replace(pins, polled=edges == "known to fail")
    with closing(GpioButtons(library, {"end-turn": 17, "search": 27}, pressed.append)) as buttons:
        assert buttons.polled == (edges != "work")
        for gpio in (17, 27, 17):
            pins.factory.pin(gpio).drive_low()
            until(buttons.held)
            pins.factory.pin(gpio).drive_high()
            until(lambda: not buttons.held())
    assert pressed == ["end-turn", "search", "end-turn"]


def test_a_failed_start_gives_its_pins_back(pins):
    with pytest.raises(PinError, match="GPIO 99"):
        GpioButtons(pins, {"end-turn": 17, "search": 99}, print)
    pins.claim("InputDevice", 17).close()
