"""The daemon's life: claim the data, start, wait for a signal, stop."""

import asyncio
import gc
import signal
import sys
import time
from contextlib import closing

from structlog import get_logger

from controller.config.checking import check_games
from controller.config.gamedata.loading import GameData
from controller.config.schema import Config
from controller.daemon.api import enrolment, gamedata, recap
from controller.daemon.banner import print_banner
from controller.daemon.daemon import Daemon
from controller.daemon.health import HealthMonitor
from controller.daemon.lock import lock_folder
from controller.daemon.network_watch import NetworkWatcher
from controller.outputs.log.service_log import ServiceLog
from controller.rules.catalogue import failures
from controller.rules.errors import HauntableError
from controller.storage.journal import SqliteJournal

APIS = (gamedata, recap, enrolment)

log = get_logger()


def run(config: Config, *, simulated: bool, demo: bool) -> None:
    data = GameData(config)
    warnings = check_games(config, data)
    with (
        closing(ServiceLog(config.log, sys.stderr)) as service_log,
        lock_folder(config.folder),
        SqliteJournal.open(config.folder) as journal,
    ):
        service_log.install()
        service_log.keep_in(config.folder)
        if journal.set_aside:
            log.error(
                f"The journal was damaged, and is now in {journal.set_aside}. This one is new"
            )
        for failure in failures():
            log.error(str(failure))
        for warning in warnings:
            log.warning(warning)

        async def serve_until_stopped() -> None:
            daemon = Daemon(config, journal, data, simulated=simulated, demo=demo)
            try:
                for api in APIS:
                    api.attach(daemon)
                await _serve(daemon, service_log, simulated)
            finally:
                await daemon.close()

        asyncio.run(serve_until_stopped())
        log.info("Hauntable has stopped")


async def _serve(daemon: Daemon, service_log: ServiceLog, simulated: bool) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, daemon.end)
    loop.add_signal_handler(signal.SIGUSR1, service_log.toggle_debugging)
    await daemon.start()
    # Everything allocated so far lives as long as the daemon. Freezing it keeps the garbage
    # collector from scanning it again, which would delay a move.
    gc.freeze()
    gc.enable()
    kind = "A simulated" if simulated else "The"
    log.info(f"{kind} table is at {daemon.phones.links.join}", data=daemon.config.data_dir)
    view = daemon.table.public(time.monotonic())
    if view.stage not in ("lobby", "over"):
        log.info("The game carries on", game=view.game_number, turn=view.turn_number or None)
    if untagged := daemon.troubles().get("tags"):
        log.warning(untagged)
    watcher = NetworkWatcher(daemon.phones, HealthMonitor().clock_trouble)
    watcher.check()
    watching = asyncio.create_task(watcher.watch())
    print_banner(daemon.phones.links, simulated)
    try:
        await daemon.ended
    except Exception as error:
        log.exception("Hauntable met a fault of its own")
        raise HauntableError(
            "Hauntable has stopped, and the game is kept. Start it again, and please send in the"
            " bundle that `hauntable report` writes."
        ) from error
    finally:
        watching.cancel()
