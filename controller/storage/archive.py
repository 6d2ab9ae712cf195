"""Helpers for reading an untrusted zip file without using unbounded memory."""

import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile

STREAMED = (ZIP_STORED, ZIP_DEFLATED)
"""The methods that `zipfile` unpacks a little at a time. The others it unpacks whole."""
DAMAGE = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, zlib.error)
"""What `zipfile` may raise when it opens or reads a damaged one."""

CENTRAL_RECORD = b"PK\x01\x02"


def most_entries(content: bytes) -> int:
    """An upper bound on the entries. Check it first: `zipfile` loads them all as it opens."""
    return content.count(CENTRAL_RECORD)
