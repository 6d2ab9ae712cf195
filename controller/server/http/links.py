"""The table's URLs. They are not cached, since the network may come up after the daemon."""

import ipaddress
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from controller.server.settings import ServerSettings

EVERYWHERE = ("", "0.0.0.0", "::")
LOOPBACK = "127.0.0.1"


class Links(NamedTuple):
    """`join` is for the QR code, and `short` for typing. `table` and `host` hold the host's key."""

    join: str
    table: str
    host: str
    short: str


def links(settings: ServerSettings, port: int, password: str) -> Links:
    scheme = "https" if settings.https else "http"

    def url(name: str) -> str:
        usual = port == (443 if settings.https else 80)
        has_port = ":" in name.rpartition("]")[2]
        return f"{scheme}://{name}" if usual or has_port else f"{scheme}://{name}:{port}"

    address = settings.address.rstrip("/")
    if address:
        join = short = address if "://" in address else url(address)
    elif settings.host in EVERYWHERE:
        # Not every Android phone can look up a .local name, so the QR code has the number.
        join, short = url(own_address()), url(local_name())
    else:
        join = short = url(f"[{settings.host}]" if ":" in settings.host else settings.host)
    key = f"#host={password}"
    return Links(f"{join}/", f"{join}/table{key}", f"{join}/{key}", f"{short}/")


def has_network(settings: ServerSettings) -> bool:
    """Always true if bound to one address, since the daemon could not have started without it."""
    return settings.host not in EVERYWHERE or own_address() != LOOPBACK


def names(settings: ServerSettings) -> frozenset[str]:
    """The names that the table answers to."""
    given = urlsplit("//" + settings.address.rpartition("://")[2]).hostname or ""
    found = {given, settings.host, socket.gethostname(), local_name(), "localhost"}
    return frozenset(name.lower() for name in found if name not in EVERYWHERE)


def local_name() -> str:
    return socket.gethostname().partition(".")[0].lower() + ".local"


def own_address() -> str:
    """This machine's likeliest address on the home network: Wi-Fi or wire, before any tunnel."""
    import psutil

    found = [
        (address.is_link_local, not interface.startswith(("wl", "en", "eth")), str(address))
        for interface, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
        and not (address := ipaddress.ip_address(entry.address)).is_loopback
    ]
    return min(found)[2] if found else LOOPBACK
