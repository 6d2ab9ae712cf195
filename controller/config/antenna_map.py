"""Which antenna enrolment found under each place. It stands over the config's `antenna` keys.

It is a file of its own because the config is the owner's, comments and all, and a service may not
write to it.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

from msgspec import json

from controller.config.stored import Stored, read_stored
from controller.storage import files

FILE_NAME = "wiring.json"
FORMAT = 1

Walk = Mapping[str, str | None]
"""The places in the order in which they were visited, each with its antenna or None."""


class _AntennaMapFile(Stored):
    games: Mapping[str, Walk] = {}


class AntennaMap(NamedTuple):
    games: Mapping[str, Walk] = {}

    def walk(self, game: str) -> Walk:
        return self.games.get(game, {})

    def with_walk(self, game: str, walk: Walk) -> Self:
        return type(self)({name: each for name, each in {**self.games, game: walk}.items() if each})

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_stored(folder / FILE_NAME, _AntennaMapFile(FORMAT)).games)

    def save(self, folder: Path) -> None:
        files.write_atomically(
            folder / FILE_NAME, json.encode(_AntennaMapFile(FORMAT, self.games)) + b"\n"
        )
