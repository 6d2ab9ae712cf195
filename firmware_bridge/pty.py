"""The far end of a serial port, for bridges that run inside this process."""

import os
import tty
from contextlib import suppress


class Pty:
    """A pty. The host opens `path` as it would a Pico's port, and the bridge uses this end."""

    def __init__(self) -> None:
        # Holding the host's end open too spares us an error whenever no host has it open.
        self._ours, self._hosts = os.openpty()
        tty.setraw(self._hosts)
        os.set_blocking(self._ours, False)
        self.path = os.ttyname(self._hosts)

    def fileno(self) -> int:
        return self._ours

    def read(self) -> bytes:
        """Whatever has come, without waiting."""
        try:
            return os.read(self._ours, 4096)
        except BlockingIOError:
            return b""

    def write(self, data: bytes) -> None:
        """Like USB, it drops what nobody reads."""
        with suppress(BlockingIOError):
            os.write(self._ours, data)

    def close(self) -> None:
        os.close(self._ours)
        os.close(self._hosts)
