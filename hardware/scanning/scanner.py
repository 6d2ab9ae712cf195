"""Decides which antenna a bridge reads next. Runs under MicroPython.

How it works. Each antenna has an `AntennaTracker`, which can make two kinds of visit. A *survey*
is a whole inventory, and finds any tag. A *glance* asks for a few tags by UID, and is several
times quicker. The host sends a *focus*: the antennas where a piece may land, and the tags that may
move. From that, `_plan` gives each antenna a period for each kind of visit. `step` then makes the
one visit that is furthest through its period. A reader that is new, or has just failed, goes first.

What it keeps true:
- Only one field is on at a time, and every field is off when `step` returns.
- A shared antenna is visited only in this bridge's turn.
- No antenna is starved. With too much to do, all visits slow down in proportion.
- A survey takes as long as six glances. So for a short while after a focus tag is lifted, which is
  when it is likeliest to land, surveys wait unless they are long overdue.
- The focus changes only how soon a change is seen. Every antenna is still surveyed.
- Nothing is allocated unless a tag comes or goes, or the focus changes.
"""

from hardware.scanning.antenna_tracker import AntennaTracker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock
    from hardware.readers.reader import Reader

# Periods, in milliseconds.
FRESH_MS = 60  # a glance at a tag that has just come or gone
LIFTED_MS = 80  # a glance for a lifted focus tag, on each antenna in focus
RESTING_MS = 200  # a glance at a focus tag where it lies
FOCUS_MS = 800  # a survey of an antenna in focus
SWEEP_MS = 900  # a survey of any other antenna
# For this long after a focus tag is lifted, a survey waits until the last one is so old.
HURRY_US = 1_500_000
HURRIED_SWEEP_US = 2_000_000
# No visit is made before this many thousandths of its period, which keeps idle readers cool.
_EARLIEST = 200
# After another field has blocked a visit, the antenna is left alone for this long.
_BLOCKED_PAUSE_US = 20_000
# Each lifted tag costs a request on every antenna in focus, so only the likeliest are looked for.
MAX_LIFTED = 2


class Scanner:
    """Call `step` in a loop, and report the tracker that it returns if that has `changed`."""

    def __init__(self, readers: "dict[int, Reader]", shared: "list[int]", clock: "Clock") -> None:
        self.trackers = [
            AntennaTracker(address, readers[address], clock) for address in sorted(readers)
        ]
        self._schedules = [
            _Schedule(tracker, tracker.address in shared) for tracker in self.trackers
        ]
        self._clock = clock
        self._addresses: list[int] = []
        self._uids: list[bytes] = []
        self._lifted: list[bytes] = []
        self._lifted_at = clock.ticks_us()
        self._is_hurrying = False
        # Planning is left to the next `step`, so that reports and lights do not wait for it.
        self._must_plan = False

    def focus(self, addresses: "list[int]", uids: "list[bytes]") -> None:
        """Names the antennas where a piece may land, and the tags that may move."""
        self._addresses, self._uids = addresses, uids
        self._must_plan = True

    def step(self, my_turn: bool) -> "AntennaTracker | None":
        """Makes the most overdue visit, if one is due. Shared antennas wait for `my_turn`."""
        if self._must_plan:
            self._plan()
        clock = self._clock
        now = clock.ticks_us()
        if self._is_hurrying and clock.ticks_diff(now, self._lifted_at) > HURRY_US:
            self._is_hurrying = False
        least_age = HURRIED_SWEEP_US if self._is_hurrying else 0
        chosen, most, survey = None, _EARLIEST, False
        for schedule in self._schedules:
            if schedule.shared and not my_turn:
                continue
            tracker = schedule.tracker
            if tracker.blocked and clock.ticks_diff(now, tracker.visited_at) < _BLOCKED_PAUSE_US:
                continue
            if (tracker.failures or not tracker.known) and not tracker.dead:
                chosen, survey = schedule, True
                break
            age = clock.ticks_diff(now, tracker.surveyed_at)
            if age > least_age and (due := age // schedule.survey_ms) > most:
                chosen, most, survey = schedule, due, True
            if schedule.glance_ms:
                due = clock.ticks_diff(now, tracker.visited_at) // schedule.glance_ms
                if due > most:
                    chosen, most, survey = schedule, due, False
        return None if chosen is None else self._visit(chosen, survey)

    def _visit(self, schedule: "_Schedule", survey: bool) -> AntennaTracker:
        tracker = schedule.tracker
        fresh = len(tracker.fresh)
        if survey:
            tracker.survey()
        else:
            tracker.glance(schedule.uids)
        if tracker.changed or len(tracker.fresh) != fresh:
            self._must_plan = True
        return tracker

    def _plan(self) -> None:
        self._must_plan = False
        lifted = [uid for uid in self._uids if not self._is_resting(uid)][:MAX_LIFTED]
        if not (lifted and self._addresses):
            self._is_hurrying = False
        elif [uid for uid in lifted if uid not in self._lifted]:
            self._is_hurrying, self._lifted_at = True, self._clock.ticks_us()
        self._lifted = lifted
        for schedule in self._schedules:
            in_focus = schedule.tracker.address in self._addresses
            resting_here = [
                uid for uid in self._uids if uid in schedule.tracker.tags and uid not in lifted
            ]
            schedule.plan(in_focus, lifted, resting_here)

    def _is_resting(self, uid: bytes) -> bool:
        """A tag that has only just landed still counts as lifted: a neighbour may have read it."""
        return bool([t for t in self.trackers if uid in t.tags and uid not in t.fresh])


class _Schedule:
    """How often one antenna is visited, and which tags a glance asks for."""

    def __init__(self, tracker: AntennaTracker, shared: bool) -> None:
        self.tracker = tracker
        self.shared = shared
        self.uids: list[bytes] = []
        self.glance_ms = 0
        self.survey_ms = SWEEP_MS

    def plan(self, in_focus: bool, lifted: "list[bytes]", resting_here: "list[bytes]") -> None:
        searching = in_focus and bool(lifted)
        self.uids = lifted + resting_here if searching else resting_here
        if searching or not in_focus:
            self.survey_ms = SWEEP_MS
        else:
            # What lies beside a piece that may move is the next likeliest to be taken.
            self.survey_ms = RESTING_MS if resting_here else FOCUS_MS
        if not self.tracker.known:
            self.glance_ms, self.survey_ms = 0, SWEEP_MS
        elif self.tracker.fresh:
            self.glance_ms = FRESH_MS
        elif searching:
            self.glance_ms = LIFTED_MS
        else:
            self.glance_ms = RESTING_MS if resting_here else 0
