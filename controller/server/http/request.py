"""What a route is given and may give back. A route needs no knowledge of the HTTP server."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, TypeVar

import msgspec

from controller.rules.errors import BadInput

T = TypeVar("T")


class Request(NamedTuple):
    """`params` are from the path and the query. `address` is the caller's."""

    body: bytes = b""
    params: Mapping[str, str] = {}
    address: str = ""

    def json(self, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadInput(f"The request is not the JSON that is expected: {error}.") from error


class Download(NamedTuple):
    """A file. With a `filename` the browser saves it."""

    body: bytes
    content_type: str
    filename: str = ""


Handler = Callable[[Request], Awaitable[object]]
"""Returns a `Download` or a value to send as JSON. May raise `BadInput` or `Refused`."""
