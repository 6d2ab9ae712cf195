"""JSON Schemas of the payloads. `python -m controller.server.schemas docs/schemas` writes them."""

import sys
from pathlib import Path

import msgspec

from controller.server.messages import (
    CommandMessage,
    Edition,
    Health,
    Heartbeat,
    HelloMessage,
    RevokedMessage,
    ServerInfo,
    Ticket,
    ViewMessage,
)
from controller.table.views import Notice, PublicView

PAYLOADS: dict[str, object] = {
    "state": PublicView,
    "event": Notice,
    "health": Health,
    "view": ViewMessage | Heartbeat | RevokedMessage,
    "command": HelloMessage | CommandMessage,
    "house": ServerInfo,
    "ticket": Ticket,
    "edition": Edition,
}


def schemas() -> dict[str, bytes]:
    """Each file's contents, by its name."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.json": msgspec.json.encode(dialect | msgspec.json.schema(kind), order="sorted")
        for name, kind in PAYLOADS.items()
    }


if __name__ == "__main__":
    for name, schema in schemas().items():
        Path(sys.argv[1], name).write_bytes(msgspec.json.format(schema) + b"\n")
