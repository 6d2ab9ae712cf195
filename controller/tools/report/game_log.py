"""All that is known of one game, from a journal or a bundle."""

from contextlib import suppress

from msgspec import Struct

from controller.referee.draft import DraftAction
from controller.storage.journal import SqliteJournal
from controller.table.journal_types import Entry, GameOpening, GameRecord, JournalError
from controller.table.persistence import read_checkpoint


class GameLog(Struct, frozen=True):
    """`stamped` pairs each entry with its Unix time. `draft` is what is not yet committed."""

    opening: GameOpening
    stamped: list[tuple[float, Entry]]
    draft: tuple[DraftAction, ...] = ()


class JournalledGames:
    """Reads a journal's games through the same methods as `Bundle`."""

    def __init__(self, journal: SqliteJournal) -> None:
        self._journal = journal

    def games(self) -> list[GameRecord]:
        return self._journal.games()

    def account(self, number: int) -> GameLog:
        journal = self._journal
        draft: tuple[DraftAction, ...] = ()
        with journal.read_transaction():
            # The entries are still useful when the checkpoint cannot be read.
            with suppress(JournalError):
                checkpoint = read_checkpoint(journal.checkpoint() or b"")
                if checkpoint.match and checkpoint.game_number == number:
                    draft = checkpoint.match.referee.draft
            return GameLog(journal.opening(number), journal.stamped(number), draft)
