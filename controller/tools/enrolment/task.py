"""What the terminal and the host's page both see of a task that is under way."""

from typing import Protocol

from msgspec import Struct

from controller.rules.words import Text
from hardware.presence import Snapshot


class EnrolStep(Struct, frozen=True):
    """`text` says what to do, and `note` what is odd. `subject` is the place or kind in hand."""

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
    """Each call but `step` may write to the ledger, and changes nothing if that raises."""

    def see(self, snapshot: Snapshot) -> None: ...

    def skip(self) -> None: ...

    def undo(self) -> None: ...

    def step(self) -> EnrolStep: ...
