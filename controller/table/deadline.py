"""The timer for a deadline of the rules. It stands still while the table asks a question."""

from controller.rules.play import Deadline
from controller.table.views import Countdown

GRACE_SECONDS = 1.5
"""How long a deadline that has run out still waits for a piece that has just been set down."""
OFF_MARK_SECONDS = 4.0
"""Under spot coverage, how long it waits for a piece to be slid onto the mark."""


class DeadlineTimer:
    def __init__(self, deadline: Deadline, now: float) -> None:
        self.deadline = deadline
        self._left = deadline.seconds
        self._running_since: float | None = now

    def set_running(self, running: bool, now: float) -> None:
        if running != (self._running_since is not None):
            self._left = self._left_at(now)
            self._running_since = now if running else None

    def due_at(self, settling: bool, spot_coverage: bool = False) -> float | None:
        if self._running_since is None:
            return None
        slide = OFF_MARK_SECONDS if spot_coverage and self.deadline.by_hand else 0.0
        return self._running_since + self._left + slide + (GRACE_SECONDS if settling else 0.0)

    def countdown(self, now: float) -> Countdown | None:
        """None while it stands still, since a page counts down by its own clock."""
        if self._running_since is None:
            return None
        return Countdown(self.deadline.seconds, self._left_at(now))

    def _left_at(self, now: float) -> float:
        elapsed = 0.0 if self._running_since is None else now - self._running_since
        return max(self._left - elapsed, 0.0)
