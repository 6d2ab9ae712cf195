"""What goes into the host's end of the link, and what comes out of it."""

from typing import NamedTuple


class Opened(NamedTuple):
    """The bridge's port is open."""

    bridge: str


class Closed(NamedTuple):
    """The port is gone or cannot be opened. The reason gives the fix."""

    bridge: str
    reason: str


class Received(NamedTuple):
    bridge: str
    data: bytes


PortEvent = Opened | Closed | Received


class Send(NamedTuple):
    """Bytes to write to the bridge's port."""

    bridge: str
    data: bytes


class Report(NamedTuple):
    """Every tag that an antenna reads, or None if that is unknown."""

    antenna: str
    uids: frozenset[str] | None


class Press(NamedTuple):
    bridge: str
    button: str


class Online(NamedTuple):
    bridge: str
    serial: str
    firmware: str


class Offline(NamedTuple):
    """The reason is a sentence with the fix."""

    bridge: str
    reason: str


class Resync(NamedTuple):
    """A frame was lost or an end was reset, so both ends are telling each other everything."""

    bridge: str
    reason: str


class Stats(NamedTuple):
    """An antenna's figures since they were last asked for.

    `reads` counts looks for a tag that was there, and `misses` those that it did not answer
    at once. `gap_ms` is the longest wait between two inventories. `skips` counts the visits
    that another field blocked, if the bridge can tell.
    """

    antenna: str
    reads: int
    misses: int
    resets: int
    gap_ms: int
    skips: int = 0


class ReaderFault(NamedTuple):
    """The driver's own error, such as "BUSY never rises". Older firmware never sends one.

    It comes just before the `Report` that a reader is unknown, or the `Stats` that count a reset.
    """

    antenna: str
    error: str


class SelfTestResult(NamedTuple):
    """The outcome is "ok", a number, or the driver's error."""

    antenna: str
    outcome: str


Event = Send | Report | Press | Online | Offline | Resync | Stats | ReaderFault | SelfTestResult
