"""The interface of an enrolment task, which both the terminal and the host's page drive."""

from typing import Protocol

from msgspec import Struct

from controller.rules.words import Text
from hardware.presence import Snapshot


class EnrolStep(Struct, frozen=True):
    """`text` is the instruction, `note` a warning, and `subject` the current place or kind."""

    text: Text
    done: int
    total: int
    subject: str | None = None
    note: Text | None = None
    can_undo: bool = False

    @property
    def is_last(self) -> bool:
        return self.subject is None


class EnrolTask(Protocol):
    """Every call but `step` may save progress. If saving fails, the task is unchanged."""

    def see(self, snapshot: Snapshot) -> None: ...

    def skip(self) -> None: ...

    def undo(self) -> None: ...

    def step(self) -> EnrolStep: ...
