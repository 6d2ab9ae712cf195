"""Takes out of each antenna's report the tags that may lie on a neighbour's place.

Calibration measures which antennas *overhear* which: they hear a tag that lies on the other's
place. A tag is left out of an antenna's report while an antenna that it overhears reads the tag
too. So if only one of two overhears, the tag goes to the other. If each overhears the other, it
goes to neither, because nothing tells where it lies: the players are then asked to put it on the
mark. For the same reason an antenna's tags are unknown while those of one that it overhears are.
"""

from collections.abc import Collection, Iterator, Mapping

Reads = frozenset[str] | None


class OverhearingFilter:
    """`overhears` has, for an antenna, the antennas whose places it hears."""

    def __init__(self, overhears: Mapping[str, Collection[str]]) -> None:
        self._overhears = overhears
        self._reads: dict[str, Reads] = {}

    def report(self, antenna: str, reads: Reads) -> Iterator[tuple[str, Reads]]:
        """The filtered report of this antenna, and of each that overhears it."""
        self._reads[antenna] = reads
        listeners = (name for name, others in self._overhears.items() if antenna in others)
        for name in (antenna, *listeners):
            # Wait for an antenna's first report, which is not the same as its being unknown.
            if all(each in self._reads for each in (name, *self._overhears.get(name, ()))):
                yield name, self._own_tags(name)

    def _own_tags(self, antenna: str) -> Reads:
        own = self._reads[antenna]
        for other in self._overhears.get(antenna, ()):
            theirs = self._reads[other]
            own = None if own is None or theirs is None else own - theirs
        return own
