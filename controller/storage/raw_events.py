"""What the readers reported lately, for finding out why the table saw what it saw.

It names tags, and so holds secrets.
"""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from controller.storage.rolling_file import HALF_LIMIT, RollingFile

FILE_NAMES = ("readers.1.old.jsonl", "readers.1.jsonl")
"""The older and the newer half. The number is the format."""


class RawEvent(Struct, frozen=True):
    """At the Unix `time`, an antenna held `tags`; None means that its reader had failed."""

    time: float
    antenna: str
    tags: tuple[str, ...] | None


class RawEvents:
    """Gathers events in memory until `flush`, so that a flickering tag cannot wear the SD card."""

    def __init__(self, folder: Path, half_limit: int = HALF_LIMIT) -> None:
        self._file = RollingFile(folder, FILE_NAMES, half_limit)
        self._half_limit = half_limit
        self._waiting = bytearray()

    def add(self, event: RawEvent) -> None:
        self._waiting += json.encode(event) + b"\n"
        if len(self._waiting) > self._half_limit // 2:
            del self._waiting[: self._waiting.index(b"\n", len(self._waiting) // 2) + 1]

    def flush(self) -> None:
        if not self._waiting:
            return
        # The journal reports a full disk. These events just wait for the next flush.
        with suppress(OSError):
            self._file.append(bytes(self._waiting))
            self._waiting.clear()


def read_raw(folder: Path) -> list[RawEvent]:
    """The events kept in `folder`, the oldest first, without any that a power cut tore."""
    events = []
    for line in RollingFile(folder, FILE_NAMES).lines():
        with suppress(DecodeError, UnicodeDecodeError):
            events.append(json.decode(line, type=RawEvent))
    return events
