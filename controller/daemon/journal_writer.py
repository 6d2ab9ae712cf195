"""Stores the table's writes on a thread of its own, since an SD card can take a second to sync."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from structlog import get_logger

from controller.server.seat_channels import Act
from controller.storage.journal import SqliteJournal
from controller.table.background import BackgroundTable
from controller.table.journal_types import JournalError

SLOW_SECONDS = 5.0
SLOW = "The disk has not finished a write, and play waits for it. The card may be worn out."

log = get_logger()


class JournalWriter:
    """Call `follow` after each `drain` of the table. `troubled` hears that `trouble` changed."""

    def __init__(
        self, table: BackgroundTable, journal: SqliteJournal, act: Act, troubled: Callable[[], None]
    ) -> None:
        self._table = table
        self._journal = journal.for_another_thread()
        self._act = act
        self._troubled = troubled
        self._thread = ThreadPoolExecutor(1, "journal")
        self._writing: asyncio.Task[None] | None = None
        self._all_stored = asyncio.Event()
        self.trouble: str | None = None

    def follow(self) -> None:
        if not self._table.is_storing:
            self._all_stored.set()
        if writes := self._table.take_writes():
            loop = asyncio.get_running_loop()
            written = loop.run_in_executor(self._thread, partial(self._journal.write, *writes))
            self._writing = loop.create_task(self._report(written))

    async def stored(self) -> None:
        """Wait until the table has stored and shown all its changes so far, or taken them back."""
        while self._table.is_storing:
            self._all_stored.clear()
            await self._all_stored.wait()

    async def _report(self, written: asyncio.Future[None]) -> None:
        await asyncio.wait([written], timeout=SLOW_SECONDS)
        if not written.done():
            await self._wait_longer(written)
        self._act(lambda now: self._tell_table(written.exception(), now))

    async def _wait_longer(self, written: asyncio.Future[None]) -> None:
        began = time.monotonic() - SLOW_SECONDS
        log.warning(SLOW)
        self._set_trouble(SLOW)
        await asyncio.wait([written])
        log.info("The disk has answered", seconds=round(time.monotonic() - began))
        self._set_trouble(None)

    def _set_trouble(self, trouble: str | None) -> None:
        self.trouble = trouble
        self._troubled()

    def _tell_table(self, error: BaseException | None, now: float) -> None:
        if error is None:
            self._table.written(now)
        elif isinstance(error, JournalError):
            self._table.write_failed(error, now)
        else:
            log.error("The journal met a fault of its own", exc_info=error)
            self._table.write_failed(JournalError(f"The journal cannot be used: {error!r}."), now)

    async def close(self) -> None:
        """Finish the writes that the table has made. Nothing may call `follow` after this."""
        if self._writing:
            await self._writing
        if writes := self._table.take_writes():
            with suppress(JournalError):
                self._journal.write(*writes)
        self._thread.shutdown()
        self._journal.close()
