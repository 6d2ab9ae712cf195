"""The map as the rules see it: kinds of space, and how far apart they lie."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

AGDA = "agda"
SHED = "shed"
KINDS_WITH_READERS = ("start", "clue", "help", AGDA, SHED)

_SPACE = re.compile(r"(start|step|clue|help|blue)-[0-9]{1,4}|agda|shed")


def is_space(name: str) -> bool:
    return _SPACE.fullmatch(name) is not None


def kind_of(space: str) -> str:
    return space.partition("-")[0]


class HouseMap:
    """Spaces, and the links between them that take one step."""

    def __init__(self, spaces: Iterable[str], paths: Iterable[Sequence[str]]) -> None:
        self.spaces = tuple(spaces)
        pairs = {(min(pair), max(pair)) for path in paths for pair in pairwise(path)}
        self.links = tuple(sorted(pairs))
        self.neighbours: dict[str, list[str]] = {space: [] for space in self.spaces}
        for one, other in self.links:
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)
        self.circles = self.of_kind("clue")
        self.starts = self.of_kind("start")
        self.blues = self.of_kind("blue")
        self.distances = lru_cache(maxsize=1024)(self._distances)

    def of_kind(self, *kinds: str) -> tuple[str, ...]:
        return tuple(space for space in self.spaces if kind_of(space) in kinds)

    def _distances(self, origin: str, blocked: tuple[str, ...]) -> Mapping[str, int]:
        """The steps to every space that can be reached, the nearest first."""
        steps = {origin: 0}
        queue = [origin]
        for space in queue:
            for beside in self.neighbours[space]:
                if beside not in steps and beside not in blocked:
                    steps[beside] = steps[space] + 1
                    queue.append(beside)
        return steps

    def within(self, origin: str, steps: int, blocked: tuple[str, ...]) -> list[str]:
        """The other spaces that `steps` can reach, the nearest first."""
        found = []
        for space, distance in self.distances(origin, blocked).items():
            if distance > steps:
                break
            found.append(space)
        return found[1:]
