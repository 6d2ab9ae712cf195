"""A table for the doctor to examine: the firmware's program and drivers on emulated chips."""

import tomllib

from controller.config.loading import parse_config
from controller.tools.doctor.examination import Examination
from firmware_bridge.events import Closed, Opened, Received
from firmware_bridge.program import Bridge
from hardware.emulators.rack import Rack
from hardware.scanning.scanner import Scanner
from tests.daemons import free_port

GAME = "finders-creepers"
TABLE = """
[bridges.board]
antennas = 3
leds = 4
[games.finders-creepers.places]
attic = { antenna = "board:0", leds = ["board:0-1"] }
tower = { antenna = "board:1", leds = ["board:2"] }
"""


def config_text(folder, table=TABLE, port=None):
    phones = f'[phones]\nhost = "127.0.0.1"\nport = {port or free_port()}\n'
    return f'data_dir = "{folder / "data"}"\n{phones}{table}'


class EmulatedBridge:
    """The doctor's transport to one bridge, on the emulators' clock. Faults are keyed by time."""

    def __init__(self, folder, readers=3, **rack):
        self.rack = Rack(readers, **rack)
        self.antennas, self.chips = self.rack.antennas, self.rack.chips
        self.leds = b""
        self.plugged_in = self.flashed = True
        self.data = folder / "data"
        self.timed_faults = {}
        self._folder = folder
        self._events = []
        self._name = None
        self.program = Bridge(_Board(self), self.rack.clock)

    def examine(self, table=TABLE):
        values = tomllib.loads(config_text(self._folder, table))
        config = parse_config(values, self._folder / "table.toml")
        return Examination(config, None, configured=True, connect=self.connect)

    def connect(self, specs):
        [self._name] = (spec.name for spec in specs)
        missing = Closed(self._name, "No Pico is on USB. Plug it in.")
        self._events = [Opened(self._name) if self.plugged_in else missing]
        return self

    def now(self):
        return self.rack.clock.now_us / 1e6

    def write(self, name, data):
        if self.flashed:
            self.program.receive(data)

    def to_host(self, data):
        self._events.append(Received(self._name, data))

    def next_event(self, timeout):
        limit = self.now() + timeout
        # A bridge is nearly always in a visit, and what it says is heard once that is over.
        while True:
            for when in [when for when in self.timed_faults if when <= self.now()]:
                self.timed_faults.pop(when)()
            if len(self._events) > 1:
                return self._events.pop(0)
            if not self.program.step():
                self.rack.clock.sleep_us(1000)
            if self._events or self.now() >= limit:
                return self._events.pop(0) if self._events else None

    def close(self):
        pass


class _Board:
    serial = "e661"
    has_fields = True

    def __init__(self, bridge):
        self._bridge = bridge
        self.write = bridge.to_host

    def scanner(self, chip, addresses, shared):
        rack = self._bridge.rack
        return Scanner(dict(zip(addresses, rack.readers(), strict=False)), shared, rack.clock)

    def show(self, colours):
        self._bridge.leds = bytes(colours)


class ScriptedMaker:
    """A maker who does `act(request)` when asked, and types what that returns, if anything."""

    def __init__(self, act):
        self._act = act
        self._answer = None

    def tell(self, request):
        self._answer = self._act(request)

    def answer(self):
        answer, self._answer = self._answer, None
        return answer


def by_part(findings):
    return {finding.part: finding for finding in findings}


def troubles(findings):
    return {f.part: f.verdict for f in findings if f.verdict in ("warning", "failed")}
