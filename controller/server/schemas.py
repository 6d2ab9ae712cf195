"""JSON Schemas of the payloads. `python -m controller.server.schemas docs/schemas` writes them."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from controller.server.game_assets import GameAssets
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
    "game": GameAssets,
}
FROM_PHONES = ("command",)


def schemas() -> dict[str, bytes]:
    """Each file's contents, by its name."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.json": msgspec.json.encode(dialect | _schema(name, kind), order="sorted")
        for name, kind in PAYLOADS.items()
    }


def _schema(name: str, kind: object) -> dict[str, Any]:
    schema = msgspec.json.schema(kind)
    if name not in FROM_PHONES:
        # msgspec makes a field with a default optional, but the table sends it all the same.
        for struct in _structs(msgspec.inspect.type_info(kind)):
            if not struct.__struct_config__.omit_defaults:
                definition = schema["$defs"][struct.__name__]
                definition["required"] = list(definition["properties"])
    return schema


def _structs(part: object) -> Iterator[type[msgspec.Struct]]:
    """Every struct class within a part of msgspec's description of a type."""
    if isinstance(part, msgspec.inspect.StructType):
        yield part.cls
    if isinstance(part, msgspec.inspect.Type | msgspec.inspect.Field):
        part = msgspec.structs.astuple(part)
    if isinstance(part, tuple):
        for each in part:
            yield from _structs(each)


if __name__ == "__main__":
    for name, schema in schemas().items():
        Path(sys.argv[1], name).write_bytes(msgspec.json.format(schema) + b"\n")
