"""A whole table of virtual bridges in memory, on the caller's clock."""

import heapq
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from random import Random

from firmware_bridge.events import Closed, Opened, PortEvent, Received
from firmware_bridge.spec import BridgeSpec
from firmware_bridge.virtual.board import VirtualBoard
from firmware_bridge.virtual.faults import Faults
from firmware_bridge.virtual.reader import VirtualReader
from firmware_bridge.virtual.scanner import SetClock

_PERFECT = Faults()
_BURST_SECONDS = (0.05, 0.3)
_OUTAGE_SECONDS = (2.0, 20.0)
_CROSSTALK_STRENGTH = (0.05, 0.4)


class VirtualTable:
    """Hands move tags on one side; on the other are the bytes of the serial protocol.

    The same seed and the same calls give the same bytes.
    """

    def __init__(
        self, specs: Iterable[BridgeSpec], faults: Faults = _PERFECT, seed: int = 0
    ) -> None:
        self.tags: dict[str, str] = {}
        self._faults = faults
        self._random = Random(seed)
        self._clock = SetClock()
        self._boards: dict[str, VirtualBoard] = {}
        self._antennas: dict[str, tuple[VirtualBoard, int]] = {}
        for spec in specs:
            write = partial(self._to_host, spec.name)
            board = VirtualBoard(spec, write, self._clock, faults, self._random)
            self._boards[spec.name] = board
            self._antennas |= {name: (board, a) for a, name in spec.antenna_names().items()}
        self._crosstalk: dict[str, str] = {}
        self._events: list[PortEvent] = []
        self._timers: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self._started = False

    def place(self, uid: str, antenna: str, now: float) -> None:
        """Sets a tag down, lifting it first if it lies elsewhere."""
        self.lift(uid, now)
        self._set_strength(uid, antenna, 1.0)
        self.tags[uid] = antenna
        if self._happens(self._faults.crosstalk):
            names = list(self._antennas)
            neighbour = names[(names.index(antenna) + self._random.choice((-1, 1))) % len(names)]
            if neighbour != antenna:
                self._crosstalk[uid] = neighbour
                self._set_strength(uid, neighbour, self._random.uniform(*_CROSSTALK_STRENGTH))

    def lift(self, uid: str, now: float) -> None:
        """Takes a tag off the readers, if it is on one."""
        self._clock.now = now
        for antenna in filter(None, (self.tags.pop(uid, None), self._crosstalk.pop(uid, None))):
            del self._reader(antenna).strengths[bytes.fromhex(uid)]
            self._schedule_visit(antenna)

    def weaken(self, uid: str, chance: float, now: float) -> None:
        """Makes a tag answer only by this chance, as deep in a stack, until it is moved."""
        self._clock.now = now
        self._set_strength(uid, self.tags[uid], chance)
        # What detunes it for its own antenna does so for the neighbour's too.
        if neighbour := self._crosstalk.get(uid):
            self._set_strength(
                uid, neighbour, chance * self._reader(neighbour).strengths[bytes.fromhex(uid)]
            )

    def sweep(self, now: float) -> int:
        """Has every antenna read now, though nothing has changed, and says how many will be."""
        self._clock.now = now
        return sum(board.sweep() for board in self._boards.values())

    def press(self, button: str, now: float) -> None:
        """Presses a button on the first bridge that has a host."""
        self._clock.now = now
        for board in self._boards.values():
            if board.program is not None and board.program.has_host:
                board.program.press(button)
                return

    def leds(self, bridge: str) -> bytes:
        """The colours that the bridge was last sent."""
        return self._boards[bridge].leds

    def deafen(self, antenna: str, now: float) -> None:
        """Makes a reader stop answering, until it is mended."""
        self._clock.now = now
        self._set_broken(antenna, True)

    def mend(self, antenna: str, now: float) -> None:
        self._clock.now = now
        self._set_broken(antenna, False)

    def unplug(self, bridge: str, now: float) -> None:
        self._boards[bridge].switch_off()
        self._events.append(Closed(bridge, "It was unplugged."))

    def plug(self, bridge: str, now: float) -> None:
        self._events.append(Opened(bridge))
        self.reset(bridge, now)

    def reset(self, bridge: str, now: float) -> None:
        self._clock.now = now
        self._boards[bridge].switch_on()

    def connect(self, now: float) -> None:
        """A host opens every port. The first call also switches the table on."""
        self._clock.now = now
        if not self._started:
            self._started = True
            for board in self._boards.values():
                board.switch_on()
            if self._antennas:
                self._repeat(self._faults.bursts_an_hour, self._burst)
                self._repeat(self._faults.deafness_an_hour, self._go_deaf)
                self._repeat(self._faults.resets_an_hour, self._reset_a_bridge)
        self._events = [Opened(name) for name, board in self._boards.items() if board.program]

    def write(self, bridge: str, data: bytes, now: float) -> None:
        """Takes what the host sends."""
        self._clock.now = now
        self._boards[bridge].receive(self._corrupt(data))

    def tick(self, now: float) -> None:
        self._clock.now = now
        while self._timers and self._timers[0][0] <= now:
            heapq.heappop(self._timers)[2]()
        for board in self._boards.values():
            if board.wake_at is not None and board.wake_at <= now:
                board.run()

    def wake_at(self) -> float | None:
        soonest = self._timers[0][0] if self._timers else None
        for board in self._boards.values():
            if board.wake_at is not None and (soonest is None or board.wake_at < soonest):
                soonest = board.wake_at
        return soonest

    def drain(self) -> list[PortEvent]:
        """The port events since the last call."""
        events, self._events = self._events, []
        return events

    def _reader(self, antenna: str) -> VirtualReader:
        board, address = self._antennas[antenna]
        return board.readers[address]

    def _schedule_visit(self, antenna: str, promptly: bool = False) -> None:
        board, address = self._antennas[antenna]
        board.schedule_visit(address, promptly)

    def _set_strength(self, uid: str, antenna: str, strength: float) -> None:
        self._reader(antenna).strengths[bytes.fromhex(uid)] = strength
        self._schedule_visit(antenna)

    def _set_broken(self, antenna: str, broken: bool) -> None:
        self._reader(antenna).broken = broken
        self._schedule_visit(antenna)

    def _to_host(self, bridge: str, data: bytes) -> None:
        self._events.append(Received(bridge, self._corrupt(data)))

    def _happens(self, chance: float) -> bool:
        return chance > 0 and self._random.random() < chance

    def _corrupt(self, frame: bytes) -> bytes:
        if not self._happens(self._faults.bad_frame):
            return frame
        corrupt = bytearray(frame)
        corrupt[self._random.randrange(len(frame))] ^= self._random.randrange(1, 256)
        return self._random.choice((b"", frame + frame, bytes(corrupt)))

    def _after(self, seconds: float, fault: Callable[[], None]) -> None:
        heapq.heappush(self._timers, (self._clock.now + seconds, next(self._order), fault))

    def _repeat(self, an_hour: float, fault: Callable[[], None]) -> None:
        def happen() -> None:
            fault()
            self._repeat(an_hour, fault)

        if an_hour:
            self._after(self._random.expovariate(an_hour / 3600), happen)

    def _some_antenna(self) -> str:
        # Where there are tags, since an empty antenna would hide the fault.
        return self._random.choice(list(self.tags.values()) or list(self._antennas))

    def _burst(self) -> None:
        antenna = self._some_antenna()
        reader = self._reader(antenna)
        # Leave a gap, or two bursts would merge into one that is longer than the limit.
        if self._clock.now >= reader.calm_until:
            seconds = self._random.uniform(*_BURST_SECONDS)
            reader.in_burst, reader.calm_until = True, self._clock.now + seconds + 1
            self._schedule_visit(antenna, promptly=True)
            self._after(seconds, partial(setattr, reader, "in_burst", False))

    def _go_deaf(self) -> None:
        antenna = self._some_antenna()
        reader = self._reader(antenna)
        if self._happens(0.5):
            reader.deaf = True
            self._schedule_visit(antenna)
        elif not reader.broken:
            self._set_broken(antenna, True)
            outage = self._random.uniform(*_OUTAGE_SECONDS)
            self._after(outage, partial(self._set_broken, antenna, False))

    def _reset_a_bridge(self) -> None:
        board = self._random.choice(list(self._boards.values()))
        if board.program is not None:
            board.switch_on()
