"""The recap of a finished game."""

import asyncio
from collections.abc import Sequence

from msgspec.json import encode
from structlog import get_logger

from controller.daemon.daemon import Daemon
from controller.rules.errors import Refused
from controller.server.http.request import Download, Request
from controller.storage.journal import SqliteJournal
from controller.table.core import Table
from controller.table.journal_types import Entry, GameOpening, GameRecord, Journal, JournalError

log = get_logger()


def attach(daemon: Daemon) -> None:
    daemon.phones.public_route("GET", "recap", RecapApi(daemon.table, daemon.journal).serve)


class RecapApi:
    """Serves the game on the table while it stands won. Each ending is worked out only once."""

    def __init__(self, table: Table, journal: Journal) -> None:
        self._table = table
        self._journal = journal
        self._ending: object = None
        self._making: asyncio.Future[bytes] | None = None

    async def serve(self, _: Request) -> Download:
        match = self._table.match_info()
        if match is None or (ending := self._won()) is None:
            raise Refused("not-over")
        if self._making is None or ending is not self._ending:
            work = asyncio.to_thread(_make, match.opening, match.entries, self._games())
            self._ending, self._making = ending, asyncio.ensure_future(work)
        # A phone that hangs up must not cancel what the others are waiting for.
        body = await asyncio.shield(self._making)
        if self._won() is not ending:
            raise Refused("not-over")
        return Download(body, "application/json")

    def _won(self) -> object:
        """The winning state, or None. A win after an undo is a new object, even if equal."""
        match = self._table.match_info()
        return match.state if match and self._table.stage == "over" else None

    def _games(self) -> list[GameRecord]:
        if not isinstance(self._journal, SqliteJournal):
            return []
        try:
            return self._journal.games()
        except JournalError as error:
            log.warning(f"The recap has no history of wins. {error}")
            return []


def _make(opening: GameOpening, entries: Sequence[Entry], games: list[GameRecord]) -> bytes:
    # Imported only if it is used: memory is scarce on a Pi.
    from controller.table.recap import make_recap

    return encode(make_recap(opening, entries, games))
