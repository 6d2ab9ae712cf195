"""Push buttons between a pin and ground."""

import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack

from hardware.pins.library import PinLibrary

_LOOK_EVERY_S = 0.02


class Debounce:
    """Accepts a level once two samples in a row agree.

    An edge alone is never a press: a long wire beside an antenna picks up spikes, and a false
    End Turn cannot be taken back.
    """

    def __init__(self, down: bool) -> None:
        self.down = down
        self._last = down

    @property
    def settled(self) -> bool:
        return self._last == self.down

    def pressed(self, level: bool) -> bool:
        """Take a sample, and say whether it completes a press."""
        changed = level == self._last != self.down
        self._last = level
        if changed:
            self.down = level
        return changed and level


class GpioButtons:
    """Calls `on_press` with a button's name, from a thread of its own.

    The thread sleeps until an edge wakes it or, where edges cannot be had, keeps looking.
    """

    def __init__(
        self, pins: PinLibrary, gpios: Mapping[str, int], on_press: Callable[[str], None]
    ) -> None:
        self._on_press = on_press
        self._stirred = threading.Event()
        self._closing = threading.Event()
        with ExitStack() as claimed:
            self._inputs = {
                name: claimed.enter_context(pins.claim("InputDevice", gpio, pull_up=True))
                for name, gpio in gpios.items()
            }
            self._claimed = claimed.pop_all()
        self._states = {name: Debounce(pin.is_active) for name, pin in self._inputs.items()}
        self.polled = pins.polled or not self._watch_edges()
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)
        self._thread.start()

    def held(self) -> list[str]:
        return [name for name, state in self._states.items() if state.down]

    def close(self) -> None:
        self._closing.set()
        self._stirred.set()
        self._thread.join()
        self._claimed.close()

    def _watch_edges(self) -> bool:
        try:
            for button in self._inputs.values():
                button.pin.edges = "both"
                button.pin.when_changed = self._on_edge
        except RuntimeError:
            return False
        return True

    def _on_edge(self, _ticks: object, _level: object) -> None:
        self._stirred.set()

    def _run(self) -> None:
        while True:
            self._stirred.clear()
            if self._closing.is_set():
                return
            for name, state in self._states.items():
                if state.pressed(self._inputs[name].is_active):
                    self._on_press(name)
            # The pause comes first, so that two samples are never closer than a bounce lasts.
            self._closing.wait(_LOOK_EVERY_S)
            if not self.polled and all(state.settled for state in self._states.values()):
                self._stirred.wait()
