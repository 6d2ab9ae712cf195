"""Acts as the bridges' host in place of the daemon, and records all that they report."""

from collections import Counter
from collections.abc import Callable, Sequence

from controller.tools.doctor.crosstalk import Crosstalk
from controller.tools.doctor.transport import Transport
from firmware_bridge.events import (
    Event,
    Offline,
    Online,
    Press,
    Report,
    Resync,
    Send,
    Stats,
)
from firmware_bridge.hub import Hub
from firmware_bridge.spec import BridgeSpec

# Longer than the link takes to report a silent bridge as offline.
_START_SECONDS = 10.0
_ANSWER_SECONDS = 3.0
_POLL_SECONDS = 0.05


class BridgeProbe:
    """The link is served only inside `wait`, so a caller must not pause for long outside it.

    `reads` is None for an antenna whose reader has failed. `changes` counts its reports.
    The bridges' buttons are added to `presses`.
    """

    def __init__(
        self, specs: Sequence[BridgeSpec], transport: Transport, presses: list[str]
    ) -> None:
        self.specs = specs
        self.hub = Hub(specs)
        self.now = transport.now
        self.status: dict[str, Online | Offline] = {}
        self.reads: dict[str, frozenset[str] | None] = {}
        self.changes: Counter[str] = Counter()
        self.resyncs: Counter[str] = Counter()
        self.presses = presses
        self.crosstalk = Crosstalk()
        self._transport = transport
        self._stats: dict[str, Stats] = {}

    @property
    def antennas(self) -> list[str]:
        """Those of the bridges that are online."""
        online = [spec for spec in self.specs if spec.name in self.hub.online]
        return [antenna for spec in online for antenna in spec.antenna_names().values()]

    def meet(self) -> None:
        """Waits until each bridge is offline, or has reported all its antennas."""
        self.wait(
            _START_SECONDS,
            lambda: len(self.status) == len(self.specs) and set(self.antennas) <= set(self.reads),
        )

    def count(self) -> dict[str, Stats]:
        """Each antenna's figures since the last count."""
        self._stats = {}
        self.hub.ask_stats(self.now())
        self.wait(_ANSWER_SECONDS, lambda: set(self.antennas) <= set(self._stats))
        return self._stats

    def measure(self, seconds: float) -> dict[str, Stats]:
        """Counts everything afresh for this long."""
        self.count()
        self.changes.clear()
        self.resyncs.clear()
        self.wait(seconds)
        return self.count()

    def wait(self, seconds: float, done: Callable[[], object] = bool) -> None:
        limit = self.now() + seconds
        while True:
            self.hub.tick(self.now())
            for event in self.hub.drain():
                self._note(event)
            if done() or self.now() >= limit:
                return
            if heard := self._transport.next_event(_POLL_SECONDS):
                self.hub.handle(heard, self.now())

    def _note(self, event: Event) -> None:
        match event:
            case Send():
                self._transport.write(event.bridge, event.data)
            case Report():
                self.reads[event.antenna] = event.uids
                self.changes[event.antenna] += 1
                self.crosstalk.report(event.antenna, event.uids, self.now())
            case Stats():
                self._stats[event.antenna] = event
            case Press():
                self.presses.append(event.button)
            case Resync():
                self.resyncs[event.bridge] += 1
            case Online() | Offline():
                self.status[event.bridge] = event
