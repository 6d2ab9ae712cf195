"""What it takes to read someone else's zip file within limits."""

import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile

STREAMED = (ZIP_STORED, ZIP_DEFLATED)
"""The methods that `zipfile` unpacks a little at a time. The others it unpacks whole."""
DAMAGE = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, zlib.error)
"""What `zipfile` may raise when it opens or reads a damaged one."""

CENTRAL_RECORD = b"PK\x01\x02"


def most_entries(content: bytes) -> int:
    """To be asked first, since `zipfile` makes an object of every entry as it opens."""
    return content.count(CENTRAL_RECORD)
