"""Turns what each antenna reads into settled snapshots of where the tags lie.

Readers miss tags, see their neighbours' tags, and see pieces that are only passing over. So a
change counts once it has lasted, and changes count in the order in which they began.

`report` compares an antenna's tags with its last report, and starts or cancels a wait for each
difference: a tag's lift, a tag's sighting at another antenna, or an antenna's death or return.
`poll` applies the changes whose waits are over to `_homes`, each tag's settled antenna. A tag
arrives at a new antenna only once its old one has lost it, or has died.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from hardware.overhearing import OverhearingFilter

# Longer than a sliding piece stays over a place, or a garbled UID stays in a report.
ARRIVAL_SECONDS = 0.2
# Longer than a burst of missed reads (0.3 s) plus the wait for the next read.
LIFT_SECONDS = 0.5
# For an arrival that may be crosstalk, which seldom reads steadily for this long.
DOUBT_SECONDS = 1.0
# For an arrival at an antenna that overhears others: until those have surely been read too.
OVERHEARD_SECONDS = 1.5
# Longer than a link takes to recover from a lost frame.
DEATH_SECONDS = 1.0
# For bridges to be found and to read every antenna once.
START_SECONDS = 3.0


class Snapshot(NamedTuple):
    """Each tag's antenna. A dead antenna keeps the tags that it last held."""

    tags: Mapping[str, str]
    dead: frozenset[str]


class _Wait(NamedTuple):
    """A change may have begun at `since`, which gives its order, and counts from `until`."""

    since: float
    until: float


class _Change(NamedTuple):
    """A tag arrives (both fields), is lifted (no antenna), or an antenna dies or wakes (no tag)."""

    wait: _Wait
    uid: str = ""
    antenna: str = ""


class Presence:
    """The filter. It has no clock: call `poll` after reports, and again at `wake_at`.

    `overhears` has the antennas that are known to hear other antennas' places, and which those are.
    """

    def __init__(
        self,
        antennas: Iterable[str],
        now: float,
        overhears: Mapping[str, Collection[str]] | None = None,
    ) -> None:
        self.snapshot: Snapshot | None = None
        self._reads: dict[str, frozenset[str] | None] = dict.fromkeys(antennas)
        self._overhears = {
            antenna: [other for other in others if other in self._reads]
            for antenna, others in (overhears or {}).items()
            if antenna in self._reads
        }
        self._overhearing = OverhearingFilter(self._overhears)
        self._unheard = set(self._reads)
        self._homes: dict[str, str] = {}
        self._dead: dict[str, float] = {}
        self._lifts: dict[str, _Wait] = {}
        self._sightings: dict[str, dict[str, _Wait]] = {}
        self._health = dict.fromkeys(self._reads, _Wait(now, now + START_SECONDS))
        self._changes = self._unsettled()

    def report(self, antenna: str, uids: Iterable[str] | None, now: float) -> None:
        """Takes everything that an antenna reads now, or None if that is unknown."""
        reads = None if uids is None else frozenset(uids)
        if self._overhears:
            for name, own in self._overhearing.report(antenna, reads):
                self._take(name, own, now)
        else:
            self._take(antenna, reads, now)
        self._changes = self._unsettled()

    def _take(self, antenna: str, reads: frozenset[str] | None, now: float) -> None:
        before, self._reads[antenna] = self._reads[antenna], reads
        if reads is None:
            self._stop_hearing(antenna, before, now)
        elif before is None:
            self._resume_hearing(antenna, reads, now)
        elif reads != before:
            self._compare(antenna, before, reads, now, now)

    def poll(self, now: float) -> Snapshot | None:
        """Settles what has lasted, and returns the snapshot if it is a new one."""
        settled = False
        while self._changes and (ready := self._ready_changes(now)):
            settled = True
            for change in ready:
                self._settle(change)
            self._changes = self._unsettled()
        if self._unheard or (self.snapshot is not None and not settled):
            return None
        self.snapshot = Snapshot(dict(self._homes), frozenset(self._dead))
        return self.snapshot

    @property
    def settling(self) -> bool:
        """Whether something has been read that the snapshot does not show yet."""
        return bool(self._changes)

    def wake_at(self) -> float | None:
        """When `poll` can next settle something, if no report comes first."""
        if not self._changes:
            return None
        waits = [change.wait for change in self._changes]
        first = min(waits).since
        return max(wait.until for wait in waits if wait.since == first)

    def arrivals(self) -> dict[str, str]:
        """Tags that seem to have been set down. Sure enough to light an LED, not to judge."""
        return {c.uid: c.antenna for c in self._changes if c.uid and c.antenna}

    def _stop_hearing(self, antenna: str, before: frozenset[str] | None, now: float) -> None:
        # What was unsettled here can no longer be confirmed, so the last settled state stands.
        for uid in before or ():
            self._forget_sighting(uid, antenna)
        for uid in self._held_by(antenna):
            self._lifts.pop(uid, None)
        if antenna in self._dead:
            self._health.pop(antenna, None)
        elif before is not None:
            self._health[antenna] = _Wait(now, now + DEATH_SECONDS)
        else:
            since, until = self._health[antenna]
            self._health[antenna] = _Wait(since, min(until, now + DEATH_SECONDS))

    def _resume_hearing(self, antenna: str, reads: frozenset[str], now: float) -> None:
        # Whatever differs may have happened at any time since the antenna went silent.
        since = self._health.pop(antenna, _Wait(now, now)).since
        if antenna in self._dead or antenna in self._unheard:
            # It must not be shown as working before its tags have settled too.
            self._health[antenna] = _Wait(since, now + LIFT_SECONDS)
        self._compare(antenna, self._held_by(antenna), reads, since, now)

    def _compare(
        self, antenna: str, before: frozenset[str], reads: frozenset[str], since: float, now: float
    ) -> None:
        for uid in sorted(before - reads):
            if self._homes.get(uid) == antenna:
                self._lifts[uid] = _Wait(since, now + LIFT_SECONDS)
            else:
                self._forget_sighting(uid, antenna)
        for uid in sorted(reads - before):
            if self._homes.get(uid) == antenna:
                del self._lifts[uid]
            else:
                self._sightings.setdefault(uid, {})[antenna] = _Wait(since, now + ARRIVAL_SECONDS)

    def _held_by(self, antenna: str) -> frozenset[str]:
        return frozenset(uid for uid, home in self._homes.items() if home == antenna)

    def _forget_sighting(self, uid: str, antenna: str) -> None:
        sightings = self._sightings.get(uid, {})
        sightings.pop(antenna, None)
        if not sightings:
            self._sightings.pop(uid, None)

    def _unsettled(self) -> list[_Change]:
        """Everything unsettled, with each tag's lift ahead of its arrival."""
        changes = [_Change(wait, antenna=antenna) for antenna, wait in self._health.items()]
        for uid, wait in self._lifts.items():
            # The new antenna may be read before the old one: the move began at the earlier.
            since = min([wait, *self._sightings.get(uid, {}).values()]).since
            changes.append(_Change(_Wait(since, wait.until), uid))
        changes.extend(filter(None, map(self._arrival, self._sightings)))
        return changes

    def _arrival(self, uid: str) -> _Change | None:
        """Where a tag is arriving, or None while its old antenna still holds it."""
        sightings = self._sightings[uid]
        antenna = min(sightings, key=lambda antenna: sightings[antenna].until)
        since, until = sightings[antenna]
        home = self._homes.get(uid)
        doubtful = len(sightings) > 1
        if uid in self._lifts:
            earliest = self._lifts[uid].until
        elif home is None:
            earliest = until
        elif home in self._dead and self._reads[home] is None and since >= self._dead[home]:
            earliest, doubtful = until, True
        else:
            return None
        if antenna in self._overhears:
            until += OVERHEARD_SECONDS - ARRIVAL_SECONDS
        elif doubtful:
            until += DOUBT_SECONDS - ARRIVAL_SECONDS
        return _Change(_Wait(since, max(until, earliest)), uid, antenna)

    def _ready_changes(self, now: float) -> list[_Change]:
        """The changes that have lasted, and that began before every one that has not."""
        changes = self._changes
        horizon = min((c.wait.since for c in changes if c.wait.until > now), default=float("inf"))
        return [change for change in changes if change.wait.since < horizon]

    def _settle(self, change: _Change) -> None:
        wait, uid, antenna = change
        if not uid:
            del self._health[antenna]
            self._unheard.discard(antenna)
            if self._reads[antenna] is None:
                self._dead[antenna] = wait.since
            else:
                self._dead.pop(antenna, None)
        elif antenna:
            self._homes[uid] = antenna
            self._forget_sighting(uid, antenna)
        else:
            del self._lifts[uid], self._homes[uid]
