"""The ports and the clock that the doctor and enrolment use. Tests replace both."""

import time
from collections.abc import Sequence
from queue import Empty, SimpleQueue
from typing import Protocol

from firmware_bridge.events import PortEvent
from firmware_bridge.link import SerialLink
from firmware_bridge.spec import BridgeSpec


class Transport(Protocol):
    def now(self) -> float: ...

    def write(self, bridge: str, data: bytes) -> None: ...

    def next_event(self, timeout: float) -> PortEvent | None: ...

    def close(self) -> None: ...


class SerialTransport:
    def __init__(self, specs: Sequence[BridgeSpec]) -> None:
        self._events: SimpleQueue[PortEvent] = SimpleQueue()
        self._link = SerialLink(specs, self._events.put)
        self._link.start()

    def now(self) -> float:
        return time.monotonic()

    def write(self, bridge: str, data: bytes) -> None:
        self._link.write(bridge, data)

    def next_event(self, timeout: float) -> PortEvent | None:
        try:
            return self._events.get(timeout=timeout)
        except Empty:
            return None

    def close(self) -> None:
        self._link.close()
