"""The whole simulated daemon in the test's own process, where its insides can be counted."""

from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from controller.config.gamedata.loading import GameData
from controller.config.loading import parse_config
from controller.daemon.daemon import Daemon
from controller.daemon.main import APIS
from controller.storage.journal import SqliteJournal


@asynccontextmanager
async def whole_daemon(folder):
    """The daemon, and its address in the form that `visiting` takes."""
    values = {"data_dir": str(folder), "phones": {"host": "127.0.0.1", "port": 0}}
    config = parse_config(values, Path("table.toml"))
    with SqliteJournal.open(folder, durable=False) as journal:
        daemon = Daemon(config, journal, GameData(config), simulated=True, demo=False)
        try:
            for api in APIS:
                api.attach(daemon)
            await daemon.start()
            url, _, key = daemon.phones.links.host.partition("/#host=")
            yield daemon, SimpleNamespace(url=url, host_key=key)
            assert not daemon.ended.done()
        finally:
            await daemon.close()
