"""Maps the wiring: one tag is carried from place to place, and shows each one's antenna."""

from controller.rules.errors import Refused
from controller.rules.words import Text, say
from controller.tools.enrolment.progress import EnrolmentProgress
from controller.tools.enrolment.task import EnrolStep
from hardware.presence import Snapshot


class AntennaMapping:
    """A `Task`. It carries on with a walk that was broken off, and else begins a new one.

    The first tag to arrive is the one that counts, so pieces that flicker elsewhere map nothing.
    """

    def __init__(self, progress: EnrolmentProgress, snapshot: Snapshot) -> None:
        if not progress.all_antennas:
            raise Refused("tags", "no-antenna")
        self._progress = progress
        self._snapshot = snapshot
        self._carried: str | None = None
        self._note: Text | None = None
        # A finished walk stands until the new one's first step.
        self._afresh = not progress.unwalked()

    def see(self, snapshot: Snapshot) -> None:
        before, self._snapshot = self._snapshot.tags, snapshot
        arrived = {uid: at for uid, at in snapshot.tags.items() if before.get(uid) != at}
        if not arrived or not self._left():
            return
        if self._carried is None and len(arrived) == 1:
            [self._carried] = arrived
        if self._carried not in arrived:
            self._note = say("tags.walk.one-tag")
            return
        antenna, walk = arrived[self._carried], self._walk()
        if taken := [place for place in walk if walk[place] == antenna]:
            self._note = say("tags.walk.taken", place=taken[0])
        else:
            self._settle(antenna)

    def skip(self) -> None:
        if self._left():
            self._settle(None)

    def undo(self) -> None:
        if walk := self._walk():
            walk.popitem()
            self._progress.set_walk(walk)
            self._note = self._carried = None

    def step(self) -> EnrolStep:
        left, walk, total = self._left(), self._walk(), len(self._progress.route)
        if not left:
            text = say("tags.walk.done", count=len(self._progress.antennas()))
            return EnrolStep(text, total, total, can_undo=bool(walk))
        text = say("tags.walk.next" if self._carried else "tags.walk.first", place=left[0])
        return EnrolStep(text, len(walk), total, left[0], self._note or self._silent(), bool(walk))

    def _walk(self) -> dict[str, str | None]:
        return {} if self._afresh else dict(self._progress.walk)

    def _left(self) -> list[str]:
        return self._progress.route if self._afresh else self._progress.unwalked()

    def _settle(self, antenna: str | None) -> None:
        self._progress.set_walk(self._walk() | {self._left()[0]: antenna})
        self._afresh, self._note = False, None

    def _silent(self) -> Text | None:
        dead = self._snapshot.dead
        return say("tags.walk.silent", count=len(dead)) if dead else None
