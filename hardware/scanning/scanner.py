"""Shares the air between a bridge's antennas, one field at a time. Runs under MicroPython.

Each kind of visit has a period, and the visit that is furthest through its period goes next.
So when there is too much to do, everything slows in proportion and nothing is starved.
"""

from hardware.scanning.antenna_tracker import AntennaTracker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardware.readers.ports import Clock
    from hardware.readers.reader import Reader

# Periods, in milliseconds, of glances...
FRESH_MS = 60  # at a tag that has just come or gone
HUNT_MS = 80  # for a tag in a hand, where it may land
HELD_MS = 200  # at a tag that may be lifted
# ...and of surveys.
FOCUS_MS = 800
SWEEP_MS = 900
# In thousandths of a period. Sooner than this, a visit is not worth its heat.
_EARLIEST = 200
MAX_HUNTED = 2


class Scanner:
    """Call `step` for ever, and report each watch that it returns `changed`."""

    def __init__(self, readers: "dict[int, Reader]", shared: "list[int]", clock: "Clock") -> None:
        self.watches = [
            AntennaTracker(address, readers[address], clock) for address in sorted(readers)
        ]
        self._rounds = [_Round(watch, watch.address in shared) for watch in self.watches]
        self._clock = clock
        self._addresses: list[int] = []
        self._uids: list[bytes] = []

    def focus(self, addresses: "list[int]", uids: "list[bytes]") -> None:
        """Names the antennas where a piece may land, and the tags that may move."""
        self._addresses, self._uids = addresses, uids
        self._plan()

    def step(self, my_turn: bool) -> "AntennaTracker | None":
        """Makes the most pressing visit, if one is due. Shared antennas wait for `my_turn`."""
        now = self._clock.ticks_us()
        chosen, most, survey = None, _EARLIEST, False
        for round_ in self._rounds:
            if round_.shared and not my_turn:
                continue
            watch = round_.watch
            if (watch.failures or not watch.known) and not watch.dead:
                chosen, survey = round_, True
                break
            due = self._clock.ticks_diff(now, watch.surveyed_at) // round_.survey_ms
            if due > most:
                chosen, most, survey = round_, due, True
            if round_.glance_ms:
                due = self._clock.ticks_diff(now, watch.visited_at) // round_.glance_ms
                if due > most:
                    chosen, most, survey = round_, due, False
        return None if chosen is None else self._visit(chosen, survey)

    def _visit(self, round_: "_Round", survey: bool) -> AntennaTracker:
        watch = round_.watch
        fresh = len(watch.fresh)
        if survey:
            watch.survey()
        else:
            watch.glance(round_.uids)
        if watch.changed or len(watch.fresh) != fresh:
            self._plan()
        return watch

    def _plan(self) -> None:
        # A tag that has only just landed is still hunted, in case what read it was a neighbour.
        resting = [uid for w in self.watches for uid in w.tags if uid not in w.fresh]
        hunted = [uid for uid in self._uids if uid not in resting][:MAX_HUNTED]
        for round_ in self._rounds:
            in_focus = round_.watch.address in self._addresses
            held = [uid for uid in self._uids if uid in round_.watch.tags and uid not in hunted]
            round_.plan(in_focus, hunted, held)


class _Round:
    """How often one antenna is visited, and which tags a glance asks for."""

    def __init__(self, watch: AntennaTracker, shared: bool) -> None:
        self.watch = watch
        self.shared = shared
        self.uids: list[bytes] = []
        self.glance_ms = 0
        self.survey_ms = SWEEP_MS

    def plan(self, in_focus: bool, hunted: "list[bytes]", held: "list[bytes]") -> None:
        hunting = in_focus and bool(hunted)
        self.uids = hunted + held if hunting else held
        if hunting or not in_focus:
            self.survey_ms = SWEEP_MS
        else:
            # What lies beside a piece that may move is the next likeliest to be taken.
            self.survey_ms = HELD_MS if held else FOCUS_MS
        if not self.watch.known:
            self.glance_ms, self.survey_ms = 0, SWEEP_MS
        elif self.watch.fresh:
            self.glance_ms = FRESH_MS
        elif hunting:
            self.glance_ms = HUNT_MS
        else:
            self.glance_ms = HELD_MS if held else 0
