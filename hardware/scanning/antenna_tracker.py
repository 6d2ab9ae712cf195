"""Keeps track of the tags on one antenna. Runs under MicroPython.

A single read proves little, so a new tag is confirmed before it is added, and a missing tag is
asked for again before it is removed. A tag that has just come or gone is *fresh*, and is checked on
every visit. After `FAILURES_BEFORE_UNKNOWN` failed visits in a row the reader is *dead*, and its
tags are unknown. A visit that another field blocks is skipped, and is no failure.

Nothing here allocates unless a tag comes or goes, so a resting table never waits for the
garbage collector.
"""

from hardware.errors import FieldBlocked, NoisyField, ReaderError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock
    from hardware.readers.reader import Reader

# With 6% of reads missed, a resting tag misses this many in a row once in a million times.
TRIES_BEFORE_GONE = 5
# A new tag must answer twice running within this many tries. A garbled UID never does, and a
# neighbour's tag seldom.
TRIES_TO_CONFIRM = 4
FAILURES_BEFORE_UNKNOWN = 3
# As many as a line of the serial protocol has room for.
MAX_TAGS = 22
# A tag that came or went is fresh for as long as the host takes to believe a lift.
FRESH_US = 480_000
# A deaf reader looks just like an empty one, so empty readers are reset this often.
EMPTY_RESET_US = 3_000_000
# A reader that another field has blocked for this long counts as dead, so that the host is told.
BLOCKED_LIMIT_US = 3_000_000
# Counts stop here, which keeps them small integers.
_COUNT_LIMIT = 1_000_000


class AntennaTracker:
    """One antenna. `tags` means something only while `known`; `changed` asks for a report.

    `error` is the driver's message from the last failure. `blocked` says that the last visit was
    skipped.
    """

    def __init__(self, address: int, reader: "Reader", clock: "Clock") -> None:
        self.address = address
        self.tags: list[bytes] = []
        self.fresh: list[bytes] = []
        self.known = False
        self.changed = False
        self.failures = 0
        self.error = ""
        self.blocked = False
        self.surveyed_at = self.visited_at = clock.ticks_us()
        self.reader = reader
        self._clock = clock
        self._needs_reset = True
        self._reset_at = self._changed_at = self._blocked_at = self.visited_at
        self._reads = self._misses = self._resets = self._gap_us = self._skips = 0

    @property
    def dead(self) -> bool:
        return self.failures >= FAILURES_BEFORE_UNKNOWN

    def survey(self) -> None:
        """Takes a whole inventory."""
        now = self._clock.ticks_us()
        self._gap_us = max(self._gap_us, self._clock.ticks_diff(now, self.surveyed_at))
        if not self.tags and self._clock.ticks_diff(now, self._reset_at) > EMPTY_RESET_US:
            self._needs_reset = True
        self._visit(None)
        # A skipped survey stays due.
        if not self.blocked or self.dead:
            self.surveyed_at = now

    def glance(self, uids: "list[bytes]") -> None:
        """Asks for these tags and the fresh ones by UID, which is far quicker than a survey."""
        self._visit(uids)

    def take_counts(self) -> "tuple[int, int, int, int]":
        """Reads, misses, resets after a failure, and the longest gap in ms, since the last call."""
        counts = (self._reads, self._misses, self._resets, self._gap_us // 1000)
        self._reads = self._misses = self._resets = self._gap_us = 0
        return counts

    def take_skips(self) -> int:
        """How many visits another field has blocked since the last call."""
        skips, self._skips = self._skips, 0
        return skips

    def reset_before_next_visit(self) -> None:
        self._needs_reset = True

    def _visit(self, uids: "list[bytes] | None") -> None:
        self.visited_at = self._clock.ticks_us()
        try:
            if self._needs_reset:
                self._reset()
            self.reader.field_on()
            if uids is None:
                self._take_inventory()
            else:
                self._ask_for(uids)
            self._revisit_fresh()
            self.reader.field_off()
        except FieldBlocked as error:
            self._skip(error)
            return
        except ReaderError as error:
            self._fail(error)
            return
        self.failures = 0
        self.blocked = False
        if not self.known:
            self.known = self.changed = True

    def _take_inventory(self) -> None:
        found = self.reader.found
        count = self.reader.inventory()
        # Read an empty antenna twice. That is cheap, and a missed tag would wait a whole sweep.
        if not (count or self.tags):
            count = self.reader.inventory()
        index = 0
        while index < count:
            if not self._holds(index):
                self._confirm_new(found.uid(index))
            index += 1
        index = len(self.tags)
        while index:
            index -= 1
            self._check(self.tags[index], found.has(self.tags[index]))

    def _holds(self, index: int) -> bool:
        for uid in self.tags:  # noqa: SIM110 (a generator would allocate)
            if self.reader.found.same(index, uid):
                return True
        return False

    def _ask_for(self, uids: "list[bytes]") -> None:
        for uid in uids:
            if uid in self.fresh:
                continue
            if uid in self.tags:
                self._check(uid, self.reader.probe(uid))
            elif self.reader.probe(uid):
                self._confirm_new(uid)

    def _revisit_fresh(self) -> None:
        """Sees whether a new tag was only passing over, or a lost one was only missed."""
        age = self._clock.ticks_diff(self.visited_at, self._changed_at)
        if not self.fresh or self.changed:
            return
        for uid in self.fresh:
            if uid in self.tags:
                self._check(uid, self.reader.probe(uid))
            elif self._answers(uid, 2):
                self._add(uid)
        if age > FRESH_US and not self.changed:
            self.fresh.clear()

    def _answers(self, uid: bytes, tries: int) -> bool:
        while tries and not self.reader.probe(uid):
            tries -= 1
        return tries > 0

    def _confirm_new(self, uid: bytes) -> None:
        running = 0
        for _ in range(TRIES_TO_CONFIRM):
            running = running + 1 if self.reader.probe(uid) else 0
            if running == 2:
                self._add(uid)
                return

    def _check(self, uid: bytes, answered: bool) -> None:
        """Counts one read of a known tag. If it did not answer, retries before removing it."""
        if answered or self._retry(uid):
            if self._reads < _COUNT_LIMIT:
                self._reads += 1
                self._misses += not answered
        else:
            self.tags.remove(uid)
            self._mark_changed(uid)

    def _retry(self, uid: bytes) -> bool:
        if self._answers(uid, TRIES_BEFORE_GONE - 1):
            return True
        if self.reader.anything():
            return False
        # Total silence may mean a deaf receiver, so reset the chip before any tag is removed.
        self._reset()
        self.reader.field_on()
        return self._answers(uid, 2)

    def _add(self, uid: bytes) -> None:
        if len(self.tags) < MAX_TAGS:
            self.tags.append(uid)
            self._mark_changed(uid)

    def _mark_changed(self, uid: bytes) -> None:
        self.changed = True
        self._changed_at = self._clock.ticks_us()
        # Tags found by the first survey were already there, so they are not fresh.
        if self.known and uid not in self.fresh and len(self.fresh) < MAX_TAGS:
            self.fresh.append(uid)

    def _reset(self) -> None:
        self._reset_at = self._clock.ticks_us()
        self.reader.reset()
        self._needs_reset = False

    def _skip(self, error: FieldBlocked) -> None:
        self._skips = min(self._skips + 1, _COUNT_LIMIT)
        if not self.blocked:
            self.blocked, self._blocked_at = True, self.visited_at
        elif self._clock.ticks_diff(self.visited_at, self._blocked_at) > BLOCKED_LIMIT_US:
            self.error = str(error)
            if not self.dead:
                self._give_up()

    def _give_up(self) -> None:
        self.failures = FAILURES_BEFORE_UNKNOWN
        self.known, self.changed = False, True
        self.tags.clear()
        self.fresh.clear()

    def _fail(self, error: ReaderError) -> None:
        self.error = str(error)
        self.blocked = False
        if not isinstance(error, NoisyField):
            self._resets = min(self._resets + 1, _COUNT_LIMIT)
        if not self.dead:
            self.failures += 1
            if self.dead:
                self._give_up()
        # The field may still be on, which would jam the next antenna. A reset switches it off.
        try:
            self._reset()
        except ReaderError:
            self._needs_reset = True
