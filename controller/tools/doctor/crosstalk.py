"""Finds antennas that hear a neighbour's tags."""

from collections.abc import Iterable

# A piece that was really moved is lost by its old antenna within a sweep, and so within this.
_STAYS_SECONDS = 2.0
# Short, so that a maker who moves an antenna soon sees whether that helped.
_REMEMBER_SECONDS = 20.0


class Crosstalk:
    """A tag is a stray if it turns up on one antenna, and yet stays on the one that had it."""

    def __init__(self) -> None:
        self._reads: dict[str, frozenset[str]] = {}
        self._suspects: dict[tuple[str, str, str], float] = {}
        self._last_heard: dict[tuple[str, str], float] = {}

    def report(self, antenna: str, uids: Iterable[str] | None, now: float) -> None:
        self._confirm_suspects(now)
        before = self._reads.get(antenna, frozenset())
        reads = self._reads[antenna] = frozenset(uids or ())
        self._suspects = {
            (uid, home, other): since
            for (uid, home, other), since in self._suspects.items()
            if home != antenna or uid in reads
        }
        for home, held in self._reads.items():
            if home != antenna:
                for uid in (reads - before) & held:
                    self._suspects.setdefault((uid, home, antenna), now)

    def pairs(self, now: float) -> list[tuple[str, str]]:
        self._confirm_suspects(now)
        return sorted(
            (one, other)
            for (one, other), when in self._last_heard.items()
            if now - when < _REMEMBER_SECONDS or self._reads[one] & self._reads[other]
        )

    def partners(self, antenna: str, now: float) -> list[str]:
        return [a if b == antenna else b for a, b in self.pairs(now) if antenna in (a, b)]

    def _confirm_suspects(self, now: float) -> None:
        for suspect, since in list(self._suspects.items()):
            if now - since >= _STAYS_SECONDS:
                del self._suspects[suspect]
                self._last_heard[min(suspect[1:]), max(suspect[1:])] = since
