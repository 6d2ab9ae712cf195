"""`/feed`: the public view and the shared page's panels, with no broker in between to forge them.

Only the latest of each is kept for a page that is slow to read, so nothing queues.
"""

import asyncio
from collections.abc import Callable, Mapping
from typing import NoReturn

from aiohttp import WSMsgType, web
from msgspec import Raw
from msgspec.json import encode

from controller.server import limits
from controller.server.http.websockets import WebSockets
from controller.table.views import PublicView

SILENCE = 600.0
"""A page in a background tab sends nothing, and connects again if it is dropped."""


class Feed:
    def __init__(self, view: Callable[[], PublicView]) -> None:
        self.sockets = WebSockets(limits.FEEDS)
        self._view = view
        self._fields: dict[str, bytes] = {}
        self._panels: dict[str, bytes] = {}
        self._readers: set[_Subscriber] = set()

    def tell(self, field: str, json: bytes) -> None:
        self._replace(self._fields, field, json)

    def show(self, panel: str, json: bytes) -> None:
        self._replace(self._panels, panel, json)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        with self.sockets.place(request) as page:
            # Made afresh, since a countdown in the last one has run on.
            self.tell("view", encode(self._view()))
            reader = _Subscriber(page, self._fields, self._panels)
            self._readers.add(reader)
            try:
                await self.sockets.run(request, page, reader.listen, reader.write)
            finally:
                self._readers.remove(reader)
        return page

    def _replace(self, held: dict[str, bytes], name: str, json: bytes) -> None:
        if held.get(name) != json:
            held[name] = json
            for reader in self._readers:
                reader.due.set()


class _Subscriber:
    def __init__(
        self, page: web.WebSocketResponse, fields: Mapping[str, bytes], panels: Mapping[str, bytes]
    ) -> None:
        self.due = asyncio.Event()
        self._page = page
        self._fields = fields
        self._panels = panels

    async def listen(self) -> NoReturn:
        """Any text from the page asks for a sign of life."""
        while (await self._page.receive(SILENCE)).type is WSMsgType.TEXT:
            self.due.set()
        raise ConnectionResetError

    async def write(self) -> NoReturn:
        sent_fields: dict[str, bytes] = {}
        sent_panels: dict[str, bytes] = {}
        while True:
            self.due.clear()
            news: dict[str, object] = {**_newer(self._fields, sent_fields)}
            if panels := _newer(self._panels, sent_panels):
                news["panels"] = panels
            async with asyncio.timeout(limits.PATIENCE):
                await self._page.send_frame(encode(news), WSMsgType.TEXT)
            await self.due.wait()


def _newer(latest: Mapping[str, bytes], sent: dict[str, bytes]) -> dict[str, Raw]:
    newer = {name: json for name, json in latest.items() if sent.get(name) is not json}
    sent.update(newer)
    return {name: Raw(json) for name, json in newer.items()}
