"""journald's native protocol, which keeps a line's fields apart for `journalctl FIELD=value`."""

import os
import re
import socket
import struct
from collections.abc import Mapping
from typing import TextIO

SOCKET = "/run/systemd/journal/socket"
PRIORITIES = {"critical": 2, "error": 3, "warning": 4, "info": 6, "debug": 7}
LONGEST_VALUE = 16_000
"""Bytes. It keeps a line within one datagram."""


def is_journal(stream: TextIO) -> bool:
    """Whether systemd has connected `stream` to the journal.

    That JOURNAL_STREAM is set is not enough: a child process inherits it with other streams.
    """
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{status.st_dev}:{status.st_ino}"


def encode(fields: Mapping[str, object]) -> bytes:
    """Every value goes with its length, so that no text can pass for another field."""
    parts = []
    for name, value in fields.items():
        data = str(value).encode(errors="replace")[:LONGEST_VALUE]
        key = re.sub("[^A-Z0-9]", "_", name.upper()).lstrip("_0123456789")
        parts.append(b"%s\n%s%s\n" % (key.encode(), struct.pack("<Q", len(data)), data))
    return b"".join(parts)


class Journald:
    def __init__(self, address: str) -> None:
        self._address = address
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        # A journald that stalls must not stall the game.
        self._socket.setblocking(False)

    def send(self, level: str, message: str, fields: Mapping[str, object]) -> None:
        """Raises `OSError` if journald does not take it."""
        own = {"message": message, "priority": PRIORITIES[level], "syslog_identifier": "hauntable"}
        self._socket.sendto(encode({**fields, **own}), self._address)

    def close(self) -> None:
        self._socket.close()
