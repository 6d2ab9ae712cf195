"""Visits an antenna only when there is something new to read on it."""

from collections.abc import Mapping
from random import Random

from firmware_bridge.virtual.reader import VirtualReader
from hardware.scanning.antenna_tracker import AntennaTracker
from hardware.scanning.scanner import FRESH_MS, SWEEP_MS

# About how long the real scanner takes to come to an antenna in focus.
_FOCUS_SECONDS = (0.02, 0.12)


class SetClock:
    """A driver's clock that shows whatever time it is set to."""

    def __init__(self) -> None:
        self.now = 0.0

    def ticks_us(self) -> int:
        return int(self.now * 1e6)

    def ticks_diff(self, later: int, earlier: int) -> int:
        return later - earlier

    def sleep_us(self, duration: int) -> None:
        self.now += duration / 1e6


class VirtualScanner:
    """Replaces the real scanner's endless rounds, but keeps its `AntennaTracker`s."""

    def __init__(
        self, readers: Mapping[int, VirtualReader], clock: SetClock, lag: float, random: Random
    ) -> None:
        self._by_address = {
            address: AntennaTracker(address, readers[address], clock) for address in readers
        }
        self.trackers = list(self._by_address.values())
        self.due = dict.fromkeys(readers, clock.now)
        self._readers = readers
        self._clock = clock
        self._lag = lag
        self._random = random
        self._addresses: list[int] = []
        self._uids: list[bytes] = []

    def schedule_visit(self, address: int, promptly: bool = False) -> None:
        """Plans a visit to an antenna that has changed, after the delay that a real scan has."""
        if address in self._by_address:
            delay = self._random.uniform(*_FOCUS_SECONDS)
            if self._lag and not (promptly or self._in_focus(address)):
                delay += self._random.uniform(0, self._lag)
            when = self._clock.now + delay
            self.due[address] = min(when, self.due.get(address, when))

    def focus(self, addresses: list[int], uids: list[bytes]) -> None:
        self._addresses, self._uids = addresses, uids
        if self._lag:
            for address in filter(self._in_focus, list(self.due)):
                self.schedule_visit(address)

    def step(self, my_turn: bool) -> AntennaTracker | None:
        now = self._clock.now
        address = next((address for address, due in self.due.items() if due <= now), None)
        if address is None:
            return None
        del self.due[address]
        tracker, reader = self._by_address[address], self._readers[address]
        tracker.survey()
        strong = {uid for uid, strength in reader.strengths.items() if strength == 1}
        if tracker.dead:
            return tracker
        if tracker.failures or reader.deaf or strong != set(tracker.tags):
            self.due[address] = now + FRESH_MS / 1000
        elif any(0 < strength < 1 for strength in reader.strengths.values()):
            self.due[address] = now + SWEEP_MS / 1000
        return tracker

    def _in_focus(self, address: int) -> bool:
        tracker = self._by_address[address]
        return address in self._addresses or any(uid in tracker.tags for uid in self._uids)
