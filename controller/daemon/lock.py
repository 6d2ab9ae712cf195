"""The data folder, which one process at a time may write to."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from controller.rules.errors import BadInput, HauntableError


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Make the folder and hold it. The kernel lets go of the lock however the process ends."""
    try:
        # It holds every seat's key and the game's secrets.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
        lock = os.open(folder, os.O_RDONLY)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            # Not BadInput, whose exit status would tell systemd not to try again.
            raise HauntableError(f"The disk of {folder} is full. Free some space.") from error
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BadInput(
            f"Cannot write to the data folder {folder}: {cause}. Name another with --data-dir."
        ) from error
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(
                f"Another Hauntable is already using {folder}. Stop it, or name another folder"
                " with --data-dir."
            ) from None
        yield
    finally:
        os.close(lock)
