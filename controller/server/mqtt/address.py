"""Where a broker is, and how to sign in to it."""

import ssl
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from controller.rules.errors import BadInput
from controller.server.settings import BROKER_PORTS, BrokerSettings
from controller.storage.files import read_text


@dataclass(frozen=True)
class BrokerAddress:
    host: str
    port: int
    tls: ssl.SSLContext | None = None
    user: str = ""
    password: str = field(default="", repr=False)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def accounts(settings: BrokerSettings) -> tuple[BrokerAddress, BrokerAddress]:
    """The broker's address with the table's account, and with the account for phones."""
    url = urlsplit(settings.url)
    own = BrokerAddress(
        url.hostname or "",
        url.port or BROKER_PORTS[url.scheme],
        _trust(settings.ca_file) if url.scheme == "mqtts" else None,
        unquote(url.username or ""),
        _password(settings.password_file),
    )
    if not settings.phones_user:
        return own, own
    password = _password(settings.phones_password_file)
    return own, replace(own, user=settings.phones_user, password=password)


def _password(file: str) -> str:
    return read_text(Path(file), limit=4096).strip("\n") if file else ""


def _trust(ca_file: str) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file or None)
    except OSError as error:
        raise BadInput(f"Cannot read {ca_file} as PEM certificates. Check ca_file.") from error
