"""The network and the date, which a Pi often finds only after the table is ready."""

import asyncio
from collections.abc import Callable

from structlog import get_logger

from controller.server.service import NetworkService

CHECK_SECONDS = 5.0

log = get_logger()


class NetworkWatcher:
    """Logs a missing network or a wrong date at the start, and each change after that."""

    def __init__(self, phones: NetworkService, clock_trouble: Callable[[], str | None]) -> None:
        self._phones = phones
        self._clock_trouble = clock_trouble
        self._address: str | None = phones.links.join
        self._clock: str | None = None

    def check(self) -> None:
        address = self._phones.links.join if self._phones.has_network else None
        if address is None and self._address:
            log.warning("There is no network. The table plays on, and phones join when it comes")
        elif address != self._address:
            log.info(f"The table is now at {address}")
        self._address = address
        if (clock := self._clock_trouble()) != self._clock:
            self._clock = clock
            if clock:
                log.warning(clock)
            else:
                log.info("The date has been set")
            self._phones.tell_of_health()

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            self.check()
