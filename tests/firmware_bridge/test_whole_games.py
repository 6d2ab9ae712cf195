"""Finders Creepers from deal to winner, through real drivers on emulated PN5180s and a pty."""

import queue
from contextlib import ExitStack, closing
from functools import partial
from random import Random

import pytest

from controller.simulation.harness import BenchHarness
from controller.simulation.players.driver import GameDriver, PlayStyle
from hardware.pins.buttons import GpioButtons
from hardware.pins.library import open_pins
from tests.daemons import until
from tests.firmware_bridge.lockstep import LockstepTable
from tests.firmware_bridge.pi import RunningPi
from tests.firmware_bridge.pico import PicoTable
from tests.programs import need

GPIOS = {"end-turn": 17, "search": 27, "scan": 22}


class Room(BenchHarness):
    """The simulator's room, with other bridges under the board."""

    def __init__(self, make_bridges, wiring="full"):
        self.bridges = None
        self.presses = 0

        def build(specs, **_):
            self.close()
            self.bridges = make_bridges(specs)
            return self.bridges

        super().__init__("finders-creepers", Random(1), wiring, build)
        self._manner = PlayStyle(buttons=True, stock=wiring)

    def close(self):
        if self.bridges:
            self.bridges.__exit__()

    def press(self, button):
        self.presses += 1
        super().press(button)

    def play(self):
        with closing(self), self.journal:
            score = GameDriver(self, ("casey", "ruth"), Random(1), self._manner).play()
        assert score.failure is None, score.story
        assert (score.finished, score.false_actions, score.missed_actions) == (True, 0, 0)
        return score


@pytest.fixture
def picos(tmp_path):
    return partial(PicoTable, need("micropython"), tmp_path, hurried=True)


def test_with_the_shipped_firmware_under_micropython(picos):
    room = Room(picos)
    assert room.play().bothers == 0
    assert room.presses > 10


def test_with_a_bridge_pulled_and_replugged_while_a_piece_is_in_the_air(picos):
    class Jostled(Room):
        lifts = pulls = 0

        def move(self, piece, place):
            super().move(piece, place)
            self.lifts += place is None
            if place is None and self.lifts % 12 == 0 and "pico1" in self.bridges.bridges:
                self.pulls += 1
                self.bridges.unplug("pico1", self.now)
                # In turn: back before its readers count as dead, and well after.
                away = 0.2 if self.pulls % 2 else 4
                self.bridges.later(self.now + away, partial(self.bridges.plug, "pico1"))

    room = Jostled(picos)
    room.play()
    assert room.pulls >= 2


def test_with_the_readers_and_buttons_on_the_pis_own_pins():
    with ExitStack() as stack:
        pins = stack.enter_context(closing(open_pins("mock")))
        pressed = queue.SimpleQueue()
        buttons = stack.enter_context(closing(GpioButtons(pins, GPIOS, pressed.put)))

        class WiredToThePi(Room):
            def press(self, button):
                self.presses += 1
                pins.factory.pin(GPIOS[button]).drive_low()
                self.table.press(pressed.get(timeout=60), self.now)
                pins.factory.pin(GPIOS[button]).drive_high()
                until(lambda: not buttons.held(), what="the button to be let go")

        def start(spec, now):
            return RunningPi(pins, spec, now)

        bridges = partial(LockstepTable, start=start, hurried=True)
        room = WiredToThePi(bridges, wiring="rooms")
        assert room.play().bothers == 0
        assert room.presses > 10
