"""Checks of the computer itself: its folder, ports and permissions, and a daemon running on it."""

import fcntl
import grp
import os
import socket
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from msgspec import DecodeError, json

from controller.config.schema import Config
from controller.server.messages import Health
from controller.server.settings import ServerSettings
from controller.tools.doctor.findings import Finding, failed, from_message, ok, skipped, warning
from firmware_bridge.link import PicoPort

STOP_THE_DAEMON = (
    "Stop it first (`sudo systemctl stop hauntable`, or Ctrl-C). A game in progress is kept."
)
_PATIENCE_SECONDS = 5


def daemon_is_running(folder: Path) -> bool:
    """Whether a daemon holds the data folder's lock."""
    try:
        handle = os.open(folder, os.O_RDONLY)
    except OSError:
        return False
    try:
        fcntl.flock(handle, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(handle)
    return False


def check_folder(folder: Path) -> Finding:
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.exists(each))
    if nearest.is_dir() and os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        return ok("data folder", f"{folder} can be written.")
    return failed(
        "data folder",
        f"This user cannot write to {folder}.",
        "Run this as the daemon's user, or name another folder with --data-dir.",
    )


def check_ports(config: Config, picos: list[PicoPort]) -> Iterator[Finding]:
    """Permissions on every serial port, and the serial number of every Pico."""
    for pico in picos:
        yield _check_port(pico.port, f'A Pico, with serial = "{pico.serial}".')
    for bridge in config.bridges.values():
        for port in bridge.uart:
            yield _check_port(port, "It can be opened.")


def _check_port(port: str, seen: str) -> Finding:
    if not os.path.exists(port):
        fix = "Plug it in, and name it by its path under /dev/serial/by-id/, which never changes."
        return failed(port, "There is no such port.", fix)
    if os.access(port, os.R_OK | os.W_OK):
        return ok(port, seen)
    try:
        group = grp.getgrgid(os.stat(port).st_gid).gr_name
    except KeyError:
        group = "dialout"
    fix = f"Run `sudo adduser $USER {group}`, and log in again."
    return failed(port, "This user may not open it.", fix)


def check_web_port(settings: ServerSettings) -> Finding:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except OSError as error:
        return failed(
            "web port",
            f"Port {settings.port} cannot be used: {os.strerror(error.errno or 0)}.",
            "If the daemon has it, give its --data-dir. If not, change `port` under [phones].",
        )
    return ok("web port", f"Port {settings.port} is free.")


def ask_the_daemon(settings: ServerSettings) -> Iterator[Finding]:
    """Reports a running daemon's /healthz, since the daemon holds the ports and pins."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    connection = HTTPConnection(host, settings.port, timeout=_PATIENCE_SECONDS)
    try:
        connection.request("GET", "/healthz")
        health = json.decode(connection.getresponse().read(), type=Health)
    except (OSError, HTTPException, DecodeError):
        yield warning(
            "daemon",
            f"It is running, but does not answer on port {settings.port}.",
            "Give this command the daemon's config, or read the daemon's log.",
        )
    else:
        yield from (ok(part, "Well, says the running daemon.") for part in health.well)
        yield from (from_message(part, trouble) for part, trouble in health.unwell.items())
    finally:
        connection.close()
    yield skipped("each reader", "The daemon is using the hardware.", STOP_THE_DAEMON)
