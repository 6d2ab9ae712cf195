"""A real table with its phones' service, in this process, on a clock that the test moves."""

from contextlib import AsyncExitStack
from random import Random

from aiohttp import ClientSession, TCPConnector

from controller.server.service import NetworkService
from controller.server.settings import ServerSettings
from controller.storage.journal import SqliteJournal
from controller.table.core import Table
from tests.server.clients import Mqtt, Phone

GAME = "finders-creepers"


class ServedTable:
    def __init__(self, data_dir, journal=None, **settings):
        data_dir.mkdir(exist_ok=True)
        if not settings.get("broker"):
            settings.setdefault("mqtt_port", 0)
        self.now = 0.0
        self.parts = {}
        self.data_dir = data_dir
        self.journal = journal or SqliteJournal.in_memory()
        self.settings = ServerSettings(**{"host": "127.0.0.1", "port": 0, **settings})
        self.root = f"hauntable/{self.settings.table}/"
        self.table = Table(self.journal, Random(1), self.now, game=GAME)
        self.phones = NetworkService(
            self.settings,
            data_dir,
            self.table,
            self.act,
            health=lambda: self.parts,
            clock=lambda: self.now,
        )
        self._open = AsyncExitStack()

    def act(self, change):
        try:
            change(self.now)
        finally:
            self.phones.publish(self.table.drain())

    async def start(self):
        await self.phones.start()
        self._open.push_async_callback(self.phones.stop)
        self.url = f"http://127.0.0.1:{self.phones.port}"
        self.http = ClientSession(self.url, connector=TCPConnector(limit=0))
        await self._open.enter_async_context(self.http)
        return self

    async def stop(self):
        await self._open.aclose()

    @property
    def password(self):
        return self.phones.links.host.partition("#host=")[2]

    @property
    def names(self):
        return {player.seat: player.name for player in self.table.public(self.now).players}

    async def call(self, method, path, **options):
        """The status and the JSON."""
        async with self.http.request(method, path, **options) as response:
            return response.status, await response.json()

    async def join(self, seat, name="", **more):
        body = {"seat": seat, "name": name, **more}
        status, ticket = await self.call("POST", "/api/join", json=body)
        assert status == 200, ticket
        return await self.phone(ticket)

    async def host(self):
        _, ticket = await self.call("POST", "/api/host", json={"password": self.password})
        return await self.phone(ticket)

    async def phone(self, ticket):
        phone = await Phone.connect(self.http, ticket, self.settings.table)
        self._open.push_async_callback(phone.mqtt.close)
        return phone

    async def relayed(self, **options):
        """A client of `/mqtt` with no key."""
        client = await Mqtt.over_relay(self.http)
        self._open.push_async_callback(client.close)
        assert await client.connect(**options) == 0
        return client

    async def bystander(self, *topics):
        """A client that may read and write anything on the broker."""
        broker = self.settings.broker
        port = int(broker.url.rpartition(":")[2]) if broker else self.phones.mqtt_port
        client = await Mqtt.over_tcp(port)
        self._open.push_async_callback(client.close)
        assert await client.connect() == 0
        for topic in topics:
            await client.subscribe(topic)
        return client
