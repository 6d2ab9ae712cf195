"""Binds each press of a button to the situation in which it was made.

A phone's tap names the prompt that it answers, but a press carries nothing. People act on what
they saw a moment ago. So a press that comes just after the turn has passed was meant for the turn
before, and a press just after the same button's was a bounce or an impatient finger.

"Just after" is counted from when the players could see the result, which is the first time that
the table is told after the change. If a slow write stalls the daemon in between, the presses that
were made during the stall are covered too.
"""

from typing import NamedTuple

REACTION_SECONDS = 0.7
_SOON = 0.001


class Press(NamedTuple):
    """A button, when it was pressed, and the ids of the options that the table was showing."""

    button: str
    made_at: float
    options: tuple[str, ...]


class _Change:
    """Something that happened at `at`, and that the players could see from `shown_at`."""

    def __init__(self, at: float) -> None:
        self.at = at
        self.shown_at: float | None = None

    def tick(self, now: float) -> None:
        if self.shown_at is None and now > self.at:
            self.shown_at = now

    def is_news_at(self, time: float) -> bool:
        return self.shown_at is None or time < self.shown_at + REACTION_SECONDS


class PressFilter:
    def __init__(self) -> None:
        self._turn: object = None
        self._turn_change: _Change | None = None
        self._button = ""
        self._last_press: _Change | None = None

    def tick(self, now: float) -> None:
        for change in filter(None, (self._turn_change, self._last_press)):
            change.tick(now)

    def wake_at(self) -> float | None:
        changes = filter(None, (self._turn_change, self._last_press))
        return min((each.at + _SOON for each in changes if each.shown_at is None), default=None)

    def follow_turn(self, turn: object, now: float) -> None:
        """`turn` is anything that changes when the turn passes. None means that no game is on."""
        if turn != self._turn:
            self._turn_change = _Change(now) if self._turn and turn else None
            self._turn = turn

    def is_repeat(self, press: Press, now: float) -> bool:
        """Note the press, and say whether it only repeats the last one. Next never does."""
        last, is_same = self._last_press, press.button == self._button
        self._button, self._last_press = press.button, _Change(now)
        return press.button != "next" and is_same and bool(last and last.is_news_at(press.made_at))

    def is_for_an_earlier_turn(self, press: Press) -> bool:
        return bool(self._turn_change and self._turn_change.is_news_at(press.made_at))
