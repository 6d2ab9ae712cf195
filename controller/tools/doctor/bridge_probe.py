"""Acts as the bridges' host in place of the daemon, and records all that they report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from controller.rules.errors import HauntableError
from controller.tools.doctor.crosstalk import Crosstalk
from controller.tools.doctor.transport import Transport
from firmware_bridge import protocol
from firmware_bridge.events import (
    Event,
    Offline,
    Online,
    Press,
    ReaderFault,
    Report,
    Resync,
    SelfTestResult,
    Send,
    Stats,
)
from firmware_bridge.hub import Hub
from firmware_bridge.spec import BridgeSpec

# Longer than the link takes to report a silent bridge as offline.
_START_SECONDS = 10.0
_ANSWER_SECONDS = 3.0
_TEST_SECONDS = 5.0
_POLL_SECONDS = 0.05


class LinkBroke(HauntableError):
    """A bridge stopped answering in the middle of a test."""


class BridgeProbe:
    """The link is served only inside `wait`, so a caller must not pause for long outside it.

    `reads` is None for an antenna whose reader has failed, and `errors` has the driver's own
    words for that. `changes` counts its reports. The bridges' buttons are added to `presses`.
    """

    def __init__(
        self, specs: Sequence[BridgeSpec], transport: Transport, presses: list[str]
    ) -> None:
        self.specs = specs
        self.hub = Hub(specs)
        self.now = transport.now
        self.status: dict[str, Online | Offline] = {}
        self.reads: dict[str, frozenset[str] | None] = {}
        self.errors: dict[str, str] = {}
        self.changes: Counter[str] = Counter()
        self.resyncs: Counter[str] = Counter()
        self.presses = presses
        self.crosstalk = Crosstalk()
        self._transport = transport
        self._stats: dict[str, Stats] = {}
        self._outcomes: dict[str, str] = {}

    @property
    def antennas(self) -> list[str]:
        """Those of the bridges that are online."""
        online = [spec for spec in self.specs if spec.name in self.hub.online]
        return [antenna for spec in online for antenna in spec.antenna_names().values()]

    @property
    def testable(self) -> list[BridgeSpec]:
        """The bridges that are online, and whose firmware can be tuned and run tests."""
        needed = (protocol.TUNE, protocol.TEST)
        return [s for s in self.specs if all(self.hub.supports(s.name, each) for each in needed)]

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

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops the scanning of all `testable` bridges. Their tuning is put back afterwards."""
        specs = self.testable
        for spec in specs:
            self.hub.self_test(spec.name, "field", [])
        # A bridge answers in order, so once the counts are in, each has stopped.
        self.count()
        try:
            yield
        finally:
            for spec in specs:
                self.hub.tune(spec.name, spec.tuning)
                self.hub.resume(spec.name)
            self.wait(0)

    def test(
        self, spec: BridgeSpec, name: str, addresses: Sequence[int], tries: int = 0, uid: str = ""
    ) -> dict[int, str]:
        """Runs one of a bridge's self-tests while `paused`, and gives each address's outcome."""
        antennas = spec.antenna_names()
        outcomes = self._outcomes
        outcomes.clear()
        self.hub.self_test(spec.name, name, addresses, tries, uid)
        self.wait(0)
        for antenna in (antennas[address] for address in addresses):
            self.wait(_TEST_SECONDS, partial(outcomes.__contains__, antenna))
            if antenna not in outcomes:
                raise LinkBroke(
                    f"The link to {spec.name} broke during a test. Try a shorter USB cable, and"
                    " give the readers and LEDs a supply of their own."
                )
        return {address: outcomes[antennas[address]] for address in addresses}

    def listen(
        self, spec: BridgeSpec, addresses: Sequence[int], tries: int, uid: str = ""
    ) -> dict[int, int]:
        """In how many tries each reader hears this tag, or any tag. A failed reader has 0."""
        outcomes = self.test(spec, "listen", addresses, tries, uid)
        return {address: int(said) if said.isdigit() else 0 for address, said in outcomes.items()}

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
            case ReaderFault():
                self.errors[event.antenna] = event.error
            case SelfTestResult():
                self._outcomes[event.antenna] = event.outcome
            case Press():
                self.presses.append(event.button)
            case Resync():
                self.resyncs[event.bridge] += 1
            case Online() | Offline():
                self.status[event.bridge] = event
