"""Whether anyone may have had time to move the pieces while no daemon was watching.

A daemon that crashes is started again within seconds, so a piece that moved in the gap counts as
a move. After a stop or a power cut, such a piece is guided back instead.
"""

from contextlib import suppress
from pathlib import Path

FILE_NAME = "watching"
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class CrashMarker:
    """Keeps a file with the boot's id in the data folder, from the start until a clean `end`.

    Finding that file with this boot's id means a crash. In every other case, and if the file
    cannot be used, the table `was_unwatched`.
    """

    def __init__(self, folder: Path) -> None:
        self._mark = folder / FILE_NAME
        self.was_unwatched = True
        with suppress(OSError):
            boot = BOOT_ID.read_bytes()
            self.was_unwatched = not (self._mark.exists() and self._mark.read_bytes() == boot)
            self._mark.write_bytes(boot)

    def end(self) -> None:
        with suppress(OSError):
            self._mark.unlink()
