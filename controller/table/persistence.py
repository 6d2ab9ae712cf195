"""Keeps the journal in step with the evening, and makes an evening from what was last kept."""

from collections.abc import Callable

import msgspec

from controller.rules.game import Data
from controller.table.chance import ChanceSource
from controller.table.journal_types import Entry, GameOpening, Journal, JournalError, JournalWrite
from controller.table.lobby import Lobby
from controller.table.match import Match
from controller.table.session import CHECKPOINT_FORMAT, Checkpoint, Session


class _Versioned(msgspec.Struct):
    format: int


class Checkpointer:
    """It holds a copy of what it wrote, so going back needs no disk that may just have failed."""

    def __init__(self, journal: Journal, first_game: str) -> None:
        self._journal = journal
        self._written = journal.checkpoint()
        self._checkpoint = Checkpoint(CHECKPOINT_FORMAT, Lobby.of(first_game), journal.last_game())
        self._opening: GameOpening | None = None
        self._entries: list[Entry] = []
        self._match: Match | None = None
        if self._written is not None:
            self._checkpoint = read_checkpoint(self._written)
        if self._checkpoint.bookmark:
            self._opening = journal.opening(self._checkpoint.game_number)
            self._entries = list(journal.entries(self._checkpoint.game_number))

    def restore(
        self, chance_source: ChanceSource, data: Callable[[str], Data], clock: float
    ) -> Session:
        session = Session(self._checkpoint, chance_source, data, clock)
        if self._checkpoint.bookmark and self._opening:
            session.open(self._opening, self._entries, self._checkpoint.bookmark)
        self._match = session.match
        return session

    def keep(self, session: Session, *, anyway: bool = False) -> list[Entry]:
        """Write what has changed, and return the new entries. Raises `JournalError`."""
        checkpoint, match = session.checkpoint(), session.match
        opening = match.opening if match and match is not self._match else None
        # An abandoned game's last entry is written as the table goes back to the lobby.
        source = match or self._match
        entries = source.entries[0 if opening else len(self._entries) :] if source else []
        encoded = msgspec.json.encode(checkpoint)
        if entries or anyway or encoded != self._written:
            self._journal.write(JournalWrite(session.game_number, opening, entries, encoded))
        if opening:
            self._opening, self._entries = opening, []
        self._entries += entries
        self._checkpoint, self._written, self._match = checkpoint, encoded, match
        return entries


def read_checkpoint(written: bytes) -> Checkpoint:
    try:
        if (version := msgspec.json.decode(written, type=_Versioned).format) != CHECKPOINT_FORMAT:
            raise JournalError(
                f"The journal was written by a newer Hauntable (desk format {version}). Upgrade."
            )
        return msgspec.json.decode(written, type=Checkpoint)
    except msgspec.MsgspecError as error:
        raise JournalError(
            f"The journal's saved table cannot be read ({error}). Move the journal aside to start "
            "afresh."
        ) from error
