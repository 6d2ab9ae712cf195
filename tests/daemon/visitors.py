"""What people do to a running daemon, through its public routes."""

import asyncio
import json
from contextlib import asynccontextmanager

from aiohttp import ClientSession

from tests.daemons import PATIENCE
from tests.server.clients import Phone


class Visitor:
    """Has /table open with the host's key."""

    def __init__(self, http, feed, password):
        self._http = http
        self._feed = feed
        self._password = password
        self.view, self.panels = {}, {}

    async def post(self, name, /, **body):
        headers = {"Authorization": f"Bearer {self._password}"}
        async with self._http.post(f"/api/{name}", json=body, headers=headers) as response:
            return response.status, await response.json()

    async def phone(self, ticket):
        return await Phone.connect(self._http, ticket, "table")

    async def join(self, seat, name=""):
        return await self.phone((await self.post("join", seat=seat, name=name))[1])

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (self.view and condition(self.view)):
                news = json.loads((await self._feed.receive()).data)
                self.view = news.get("view", self.view)
                self.panels |= news.get("panels", {})

    async def hears(self, cue, place):
        def is_told(view):
            events = [notice["event"] for notice in view["notices"]]
            return any(e["cue"] == cue and place in e.get("places", ()) for e in events)

        await self.until(is_told)

    async def begin(self):
        """Casey's and Ruth's phones, with the game dealt and under way."""
        phones = await self.join("casey", "Åsa"), await self.join("ruth")
        assert await phones[0].tap("start") is None
        await self.post("host/sim/deal")
        await self.until(lambda view: view["stage"] == "playing")
        for phone in phones:
            await phone.sees(lambda view: view["stage"] == "playing")
        return phones

    async def move(self, kind, place):
        (handle,) = (p["handle"] for p in self.panels["pieces"]["pieces"] if p["kind"] == kind)
        assert await self.post("host/sim/move", piece=handle, to=place) == (200, None)


@asynccontextmanager
async def visiting(daemon):
    async with ClientSession(daemon.url) as http, http.ws_connect("/feed") as feed:
        yield Visitor(http, feed, daemon.host_key)
