"""Lets one bridge at a time use the antennas that lie next to another bridge's."""

from firmware_bridge.session import BridgeSession

TURN_MS = 60
# A bridge that has not handed its turn back by now has long since switched its field off.
TAKE_BACK_SECONDS = 0.5


class AirTurns:
    """A queue of bridges. A bridge's ASK both ends its turn and asks for another."""

    def __init__(self) -> None:
        self.wake_at: float | None = None
        self._queue: list[BridgeSession] = []
        self._holder: BridgeSession | None = None
        self._number = 0

    def ask(self, session: BridgeSession, finished: int) -> None:
        # An ASK that crossed our TURN on the wire names an older turn, and so ends nothing.
        if session is self._holder and finished == self._number:
            self._holder = self.wake_at = None
        if session not in self._queue:
            self._queue.append(session)

    def tick(self, now: float) -> None:
        if self.wake_at is not None and now >= self.wake_at:
            self._holder = self.wake_at = None
        while self._queue and self._holder is None:
            session = self._queue.pop(0)
            if session.in_step:
                self._holder = session
                # Never 0, which is what a bridge says before its first turn.
                self._number = self._number % 9999 + 1
                self.wake_at = now + TAKE_BACK_SECONDS
                session.send("TURN", self._number, TURN_MS)
