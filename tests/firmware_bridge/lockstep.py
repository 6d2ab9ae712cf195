"""A table of bridges that run elsewhere, behind ptys, each only as far as the fake clock allows."""

from firmware_bridge.events import Closed, Opened, Received
from firmware_bridge.pico.pins import BUTTONS
from firmware_bridge.protocol import FROM_BRIDGE, FrameDecoder

STEP_SECONDS = 0.04
# Two steps must fit in the time that the host gives a ping.
HURRIED_STEP_SECONDS = 0.45


class LockstepTable:
    """Has the calls of a `VirtualTable`. `start(spec, now)` switches a bridge on.

    When `hurried`, bridges that have reported every tag sleep through most of the time until a
    hand does something, so that a whole game takes seconds.
    """

    def __init__(self, specs, start, hurried):
        self.tags = {}
        self.bridges = {}
        self._specs = {spec.name: spec for spec in specs}
        self._start = start
        self._hurried = hurried
        self._decoders = {name: FrameDecoder(FROM_BRIDGE) for name in self._specs}
        self._reported = {}
        self._events = []
        self._plans = []
        self._next_step = self._busy_until = 0.0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self.bridges:
            self.bridges.popitem()[1].close()

    def connect(self, now):
        for bridge in self._specs:
            self.plug(bridge, now)

    def plug(self, bridge, now):
        if bridge not in self.bridges:
            self.bridges[bridge] = self._start(self._specs[bridge], now)
            for uid, antenna in self.tags.items():
                if antenna.startswith(f"{bridge}:"):
                    self.order("put", antenna, uid)
        self._events.append(Opened(bridge))
        self._keep_awake(now, 2)

    def unplug(self, bridge, now):
        self.bridges.pop(bridge).close()
        self._events.append(Closed(bridge, "It was unplugged."))

    def later(self, when, action):
        self._plans.append((when, action))

    def place(self, uid, antenna, now):
        self.lift(uid, now)
        self.tags[uid] = antenna
        self.order("put", antenna, uid)

    def lift(self, uid, now):
        self._keep_awake(now, 0)
        if antenna := self.tags.pop(uid, None):
            self.order("take", antenna, uid)

    def order(self, verb, antenna, what):
        bridge, address = antenna.split(":")
        if bridge in self.bridges:
            self.bridges[bridge].orders.append((verb, int(address), what))

    def press(self, button, now, seconds=0.15):
        pico = next(iter(self.bridges.values()))
        pico.orders.append(("level", BUTTONS[button], 0))
        self.later(now + seconds, lambda _: pico.orders.append(("level", BUTTONS[button], 1)))
        self._keep_awake(now, seconds + 0.2)

    def leds(self, bridge):
        return self.bridges[bridge].leds

    def write(self, bridge, data, now):
        if bridge in self.bridges:
            self.bridges[bridge].port.write(data)

    def tick(self, now):
        if now < self._next_step:
            return
        for plan in [plan for plan in self._plans if plan[0] <= now]:
            self._plans.remove(plan)
            plan[1](now)
        for name, bridge in self.bridges.items():
            if self._hurried:
                bridge.skip_to(now - STEP_SECONDS)
            bridge.run_until(now)
            if data := bridge.port.read(4096):
                self._note_reports(name, data)
                self._events.append(Received(name, data))
        reported = {uid: antenna for antenna, uids in self._reported.items() for uid in uids}
        resting = self._hurried and now > self._busy_until and reported == self.tags
        self._next_step = now + (HURRIED_STEP_SECONDS if resting else STEP_SECONDS)

    def wake_at(self):
        return self._next_step

    def drain(self):
        events, self._events = self._events, []
        return events

    def _keep_awake(self, now, seconds):
        self._busy_until = max(self._busy_until, now + seconds)
        self._next_step = min(self._next_step, now + STEP_SECONDS)

    def _note_reports(self, bridge, data):
        for _, verb, values in self._decoders[bridge].feed(data):
            if verb == "TAGS":
                self._reported[f"{bridge}:{values[0]}"] = values[1] or ()
