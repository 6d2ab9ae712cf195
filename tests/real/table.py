"""A table whose bridges are emulated Picos, in step with a fake clock."""

from firmware_bridge.events import Opened, Received
from firmware_bridge.image import stage
from firmware_bridge.pico.pins import BUTTONS
from tests.real.pico import EmulatedPico

STEP_SECONDS = 0.002
"""The host and the Picos hear from each other this often, which is slower than USB's 1 ms."""
BOOT_SECONDS = 2.0


class EmulatedPicoTable:
    """Has the calls of a `VirtualTable`. The Picos have booted by the time that it connects."""

    def __init__(self, workspace, specs, seed=0):
        stage(firmware := workspace / "firmware")
        self.tags = {}
        self.picos = {
            spec.name: EmulatedPico(
                workspace / spec.name, firmware, max(spec.antennas) + 1, spec.chip, 8 * seed + n
            )
            for n, spec in enumerate(specs)
        }
        self.antennas = {
            name: self.picos[spec.name].rack.antennas[address]
            for spec in specs
            for address, name in spec.antenna_names().items()
        }
        self._sizes = {spec.name: 3 * spec.leds for spec in specs}
        self._events = []
        self._releases = []
        self._next_step = self._ahead = 0.0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for pico in self.picos.values():
            pico.close()

    def connect(self, now):
        if not self._ahead:
            self._ahead, self._next_step = BOOT_SECONDS - now, now
            self.tick(now)
        self._events = [Opened(name) for name in self.picos]

    def place(self, uid, antenna, now):
        self.lift(uid, now)
        self.tags[uid] = antenna
        self.antennas[antenna].put(uid)

    def lift(self, uid, now):
        if antenna := self.tags.pop(uid, None):
            self.antennas[antenna].take(uid)

    def press(self, button, now, seconds=0.15):
        self._first.set_level(BUTTONS[button], 0)
        self._releases.append((now + seconds, BUTTONS[button]))

    def leds(self, bridge):
        size = self._sizes[bridge]
        return bytes(self.picos[bridge].strip.leds[:size]).ljust(size, b"\0")

    def write(self, bridge, data, now):
        self.picos[bridge].write(data)

    def tick(self, now):
        if now < self._next_step:
            return
        self._next_step = now + STEP_SECONDS
        for name, pico in self.picos.items():
            pico.run_until(now + self._ahead)
            if data := pico.read():
                self._events.append(Received(name, data))
        for release in [each for each in self._releases if each[0] <= now]:
            self._releases.remove(release)
            self._first.set_level(release[1], 1)

    def wake_at(self):
        return self._next_step

    def drain(self):
        events, self._events = self._events, []
        return events

    @property
    def _first(self):
        return next(iter(self.picos.values()))
