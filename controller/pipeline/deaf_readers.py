"""Notices a reader that still answers but no longer hears any tag. Pure: no I/O and no clock.

To the bridge, a deaf reader looks like an empty place. What gives it away is that it loses several
pieces in the same instant. But so does a place whose stack a player picks up, so a reader is at
first only suspected. It is taken for deaf if, `SUSPECT_SECONDS` later:

- it has still read nothing, and several of those pieces have not been read anywhere else;
- the rules still want a missing piece there, so the players did not clear the place on purpose;
- the table is not asking about that place, since the answer may explain it; and
- few other places miss pieces. If many do, the board was knocked or swept, and the players need
  the table's guidance to put it back.

The pipeline treats a deaf reader as a dead one. A wrong verdict costs little, because it ends as
soon as the reader reads any tag, or all the pieces that it lost have been read elsewhere.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from controller.config.hardware_map import HardwareMap
from controller.table.core import Table
from hardware.presence import Snapshot

SEVERAL = 2
TOGETHER_SECONDS = 0.5
"""Tags that are lost within this time are lost at once. A bridge gives them up one by one."""
SUSPECT_SECONDS = 10.0
"""Longer than a bridge takes to reset an empty reader, which often cures it."""
MOST_PLACES_MISSING = 3
"""The deaf place, the place that a figurine left to go there, and one more."""


@dataclass
class _Suspect:
    lost: set[str]
    """The tags that went together, and have not been read since."""
    judge_at: float | None
    """None once the reader is taken for deaf."""


class DeafReaders:
    """Give it each new snapshot with `see`, and call `judge` at `wake_at`."""

    def __init__(self) -> None:
        self._tags: Mapping[str, str] = {}
        self._lost: dict[str, tuple[str, float]] = {}
        """For each tag that has just gone, its antenna and the time."""
        self._suspects: dict[str, _Suspect] = {}

    @property
    def antennas(self) -> frozenset[str]:
        """Those that are taken for deaf."""
        return frozenset(name for name, each in self._suspects.items() if each.judge_at is None)

    def wake_at(self) -> float | None:
        times = (each.judge_at for each in self._suspects.values() if each.judge_at is not None)
        return min(times, default=None)

    def see(self, snapshot: Snapshot, pieces: Container[str], now: float) -> None:
        """`pieces` are the tags that are on the game's pieces."""
        before, self._tags = self._tags, snapshot.tags
        reading = set(snapshot.tags.values())
        gone = {uid: (at, now) for uid, at in before.items() if uid in pieces}
        self._lost = {
            uid: (antenna, time)
            for uid, (antenna, time) in (self._lost | gone).items()
            if uid not in snapshot.tags and now - time <= TOGETHER_SECONDS
        }
        for antenna, suspect in list(self._suspects.items()):
            found = suspect.lost & snapshot.tags.keys()
            suspect.lost -= found
            needed = 1 if suspect.judge_at is None else SEVERAL
            if antenna in reading or len(suspect.lost) < needed:
                del self._suspects[antenna]
            elif found and suspect.judge_at is not None:
                # A hand may be dealing out the stack, one piece at a time.
                suspect.judge_at = now + SUSPECT_SECONDS
        for antenna in set(before.values()) - reading:
            lost = {uid for uid, (at, _) in self._lost.items() if at == antenna}
            if len(lost) >= SEVERAL:
                self._suspects[antenna] = _Suspect(lost, now + SUSPECT_SECONDS)

    def judge(self, table: Table, hardware_map: HardwareMap, now: float) -> None:
        """Take each suspect whose time is up for deaf, or clear it, or give it more time."""
        view = table.public(now)
        missing = {place for choice in table.host(now).missing for place in choice.places}
        guidance = view.guidance
        asked_about = (guidance.source, guidance.target) if guidance.state == "asking" else ()
        for antenna, suspect in list(self._suspects.items()):
            if suspect.judge_at is None or now < suspect.judge_at:
                continue
            place = hardware_map.places().get(antenna)
            if place not in missing or len(missing) > MOST_PLACES_MISSING:
                del self._suspects[antenna]
            elif view.hold or place in asked_about:
                suspect.judge_at = now + SUSPECT_SECONDS
            else:
                suspect.judge_at = None

    def forget(self) -> None:
        """Trust every reader again. Outside play, places are emptied all the time."""
        self._suspects.clear()
