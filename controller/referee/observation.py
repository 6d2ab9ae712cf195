"""What the readers see, in the game's own words."""

from collections.abc import Mapping
from typing import NamedTuple


class Piece(NamedTuple):
    """One physical piece. It stays the same piece when it is given a new tag."""

    kind: str
    number: int = 1

    def __str__(self) -> str:
        return f"{self.kind}#{self.number}"


class Observation(NamedTuple):
    """A settled snapshot: where each piece lies that a working reader sees.

    `sensed` are the places with a working reader, and `dead` those whose reader has failed.
    With `spot_coverage`, each reader sees only the patch around its place's mark.
    """

    pieces: Mapping[Piece, str]
    sensed: frozenset[str]
    dead: frozenset[str] = frozenset()
    spot_coverage: bool = False
