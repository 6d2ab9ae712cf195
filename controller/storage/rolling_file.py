"""A log of lines with a size limit. It is only for diagnosis, so it is never synced to disk."""

import os
from collections.abc import Iterator
from pathlib import Path

HALF_LIMIT = 1024 * 1024


class RollingFile:
    """Two files, `names` (older, newer). When the newer is full, it replaces the older."""

    def __init__(self, folder: Path, names: tuple[str, str], half_limit: int = HALF_LIMIT) -> None:
        self._older, self._newer = (folder / name for name in names)
        self._half_limit = half_limit

    def append(self, lines: bytes) -> None:
        """Raises `OSError`."""
        size = self._newer.stat().st_size if self._newer.exists() else 0
        if size and size + len(lines) > self._half_limit:
            self._newer.replace(self._older)
        with open(self._newer, "a+b", opener=_privately) as file:
            # A power cut or a full disk may have torn the last line, which must not spoil the next.
            end = file.tell()
            is_torn = end > 0 and os.pread(file.fileno(), 1, end - 1) != b"\n"
            file.write(b"\n" * is_torn + lines)

    def lines(self) -> Iterator[bytes]:
        """The oldest first. Raises `OSError`."""
        for path in (self._older, self._newer):
            yield from path.read_bytes().splitlines() if path.exists() else ()


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
