"""When each reader and each tag has dropped out lately, for the doctor and the report.

The history is worked out from the raw reader events in the data folder, which are bounded, so it
needs no file of its own and can be read while the daemon runs. It names antennas and tags' UIDs,
and never the piece that a tag is on.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from controller.pipeline.deaf_readers import SEVERAL, TOGETHER_SECONDS
from controller.storage.raw_events import RawEvent, read_raw

FLICKER_SECONDS = 2.0
"""A tag that is gone for longer was probably in a hand."""
LATEST_KEPT = 20

Kind = Literal["no-answer", "all-tags", "flicker"]


class Dropout(Struct):
    """From the Unix `time`, for `seconds`, or None if it had not ended when the events did.

    `no-answer`: the reader or its bridge did not answer. `all-tags`: the reader lost all of
    several tags at once, and none was read elsewhere before it read something again. `flicker`:
    one tag went, and was soon back at the same antenna. A hand can cause the last two as well, so
    it is their number that points to a fault.
    """

    kind: Kind
    antenna: str
    time: float
    seconds: float | None = None


class History(Struct):
    """How many dropouts there were, and the `latest` of them, oldest first."""

    count: int
    latest: list[Dropout]


class Dropouts(Struct):
    """By antenna and by UID, worst first. One that never dropped out is not listed."""

    readers: dict[str, History]
    tags: dict[str, History]


def read_dropouts(folder: Path) -> Dropouts:
    """From a data folder. Raises `OSError`."""
    return find_dropouts(read_raw(folder))


def find_dropouts(events: Iterable[RawEvent]) -> Dropouts:
    finder = _Finder()
    for event in events:
        finder.take(event)
    for dropout in finder.ongoing.values():
        finder.readers.setdefault(dropout.antenna, []).append(dropout)
    return Dropouts(_histories(finder.readers), _histories(finder.tags))


def _histories(found: dict[str, list[Dropout]]) -> dict[str, History]:
    worst_first = sorted(found.items(), key=lambda item: (-len(item[1]), item[0]))
    return {name: History(len(each), each[-LATEST_KEPT:]) for name, each in worst_first}


class _Finder:
    def __init__(self) -> None:
        self.readers: dict[str, list[Dropout]] = {}
        self.tags: dict[str, list[Dropout]] = {}
        self.ongoing: dict[str, Dropout] = {}
        """By antenna."""
        self._reads: dict[str, frozenset[str]] = {}
        self._gone: dict[str, tuple[str, float]] = {}
        """For each tag that no antenna reads, where and when it was lost."""

    def take(self, event: RawEvent) -> None:
        antenna, time = event.antenna, event.time
        ongoing = self.ongoing.get(antenna)
        if event.tags is None:
            if ongoing is None or ongoing.kind != "no-answer":
                self._end(antenna, time)
                self.ongoing[antenna] = Dropout("no-answer", antenna, time)
            return
        before, reads = self._reads.get(antenna, frozenset()), frozenset(event.tags)
        self._reads[antenna] = reads
        for uid in sorted(reads - before):
            self._found(uid, antenna, time)
        if ongoing and (reads or ongoing.kind == "no-answer"):
            self._end(antenna, time)
        read_anywhere = frozenset().union(*self._reads.values())
        self._gone |= dict.fromkeys(before - read_anywhere, (antenna, time))
        if before and not reads:
            lost = [since for at, since in self._gone.values() if at == antenna]
            if sum(0 <= time - since <= TOGETHER_SECONDS for since in lost) >= SEVERAL:
                self.ongoing[antenna] = Dropout("all-tags", antenna, time)

    def _found(self, uid: str, antenna: str, time: float) -> None:
        if uid not in self._gone:
            return
        lost_at, since = self._gone.pop(uid)
        whole = self.ongoing.get(lost_at)
        if lost_at != antenna:
            if whole and whole.kind == "all-tags" and whole.time - since <= TOGETHER_SECONDS:
                del self.ongoing[lost_at]  # A hand took the stack.
        elif whole is None and 0 <= time - since <= FLICKER_SECONDS:
            flicker = Dropout("flicker", antenna, since, round(time - since, 3))
            self.tags.setdefault(uid, []).append(flicker)

    def _end(self, antenna: str, time: float) -> None:
        if dropout := self.ongoing.pop(antenna, None):
            # The date may have been set back meanwhile.
            dropout.seconds = max(0.0, round(time - dropout.time, 3))
            self.readers.setdefault(antenna, []).append(dropout)
