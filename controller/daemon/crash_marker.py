"""Whether anyone may have had time to move the pieces while no daemon was watching.

A daemon that crashes is started again within seconds, and play goes on across the gap. After a
stop or a power cut, a piece that lies elsewhere was not played.
"""

from contextlib import suppress
from pathlib import Path

FILE_NAME = "watching"
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class CrashMarker:
    """Leaves a mark in the data folder until `end`. If it cannot, the next start is wary."""

    def __init__(self, folder: Path) -> None:
        self._mark = folder / FILE_NAME
        self.was_broken = True
        with suppress(OSError):
            boot = BOOT_ID.read_bytes()
            self.was_broken = not (self._mark.exists() and self._mark.read_bytes() == boot)
            self._mark.write_bytes(boot)

    def end(self) -> None:
        with suppress(OSError):
            self._mark.unlink()
