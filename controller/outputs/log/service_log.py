"""Where the log goes, and in what form. Other modules only call `structlog.get_logger()`."""

import logging
import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TextIO

import structlog
from msgspec import json
from structlog.typing import EventDict

from controller.config.schema import LogConfig
from controller.outputs.log import journald
from controller.outputs.log.text import masked, printable
from controller.storage.rolling_file import RollingFile

FILE_NAMES = ("log.1.old.jsonl", "log.1.jsonl")
"""The older and the newer half of the copy in the data folder. The number is the format."""

LEVELS = logging.getLevelNamesMapping()
COLOURS = {"debug": "2", "warning": "33", "error": "31", "critical": "31"}

_CREDENTIAL = re.compile(r"(^|_)(key|password|token|pin|secret)$")


class ServiceLog:
    """After `install`, writes structlog's lines and other libraries' warnings."""

    def __init__(self, settings: LogConfig, stream: TextIO, socket: str = journald.SOCKET) -> None:
        self._stream = stream
        self._usual = LEVELS[settings.level.upper()]
        self._level = self._usual
        self._json = settings.style == "json"
        native = settings.style == "auto" and journald.is_journal(stream)
        self._journald = (
            journald.Journald(socket) if native or settings.style == "journald" else None
        )
        self._copy: RollingFile | None = None
        self._from_libraries = _LibraryHandler()
        self._colour = stream.isatty() and not os.environ.get("NO_COLOR")

    def install(self) -> None:
        structlog.configure(
            processors=[self._filter, structlog.processors.format_exc_info, self._write],
            logger_factory=structlog.ReturnLoggerFactory(),
        )
        # Libraries stay at warnings even in debug: below that they print passwords and URLs.
        logging.basicConfig(handlers=[self._from_libraries], level=logging.WARNING, force=True)
        logging.captureWarnings(True)

    def keep_in(self, folder: Path) -> None:
        """Copy to `folder` each line that does not go to journald, for `hauntable report`."""
        self._copy = RollingFile(folder, FILE_NAMES)

    def close(self) -> None:
        structlog.reset_defaults()
        logging.captureWarnings(False)
        logging.root.removeHandler(self._from_libraries)
        if self._journald:
            self._journald.close()

    def toggle_debugging(self) -> None:
        on = self._level > logging.DEBUG
        self._level = logging.DEBUG if on else max(self._usual, logging.INFO)
        structlog.get_logger().warning(
            "Debug logging is on. It shows the game's secrets" if on else "Debug logging is off"
        )

    def _filter(self, _: Any, level: str, line: EventDict) -> EventDict:
        if LEVELS[_level_name(level).upper()] < self._level:
            raise structlog.DropEvent
        return line

    def _write(self, _: Any, method: str, line: EventDict) -> str:
        level = _level_name(method)
        fields = {name: _masked(name, value) for name, value in line.items() if _is_set(value)}
        message = str(fields.pop("event", ""))
        if self._journald:
            with suppress(OSError):
                self._journald.send(level, printable(message), fields)
                return ""
        render = _as_json if self._json else self._as_text
        # If the terminal has gone or the disk is full, there is nowhere left to say so.
        if self._copy:
            with suppress(OSError):
                self._copy.append(f"{_as_json(level, message, fields)}\n".encode())
        with suppress(OSError):
            self._stream.write(render(level, message, fields) + "\n")
            self._stream.flush()
        return ""

    def _as_text(self, level: str, message: str, fields: dict[str, Any]) -> str:
        trace = fields.pop("exception", None)
        rest = " ".join(f"{name}={value}" for name, value in fields.items())
        parts = [
            self._paint(f"{datetime.now():%H:%M:%S}", "2"),
            self._paint(f"{level:7} {printable(message)}", COLOURS.get(level)),
            self._paint(printable(rest), "36"),
        ]
        return " ".join(filter(None, parts)) + (f"\n{trace}" if trace else "")

    def _paint(self, text: str, colour: str | None) -> str:
        return f"\x1b[{colour}m{text}\x1b[0m" if self._colour and colour and text else text


class _LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log = structlog.get_logger()
        write = log.error if record.levelno > logging.WARNING else log.warning
        write(record.getMessage(), library=record.name, exc_info=record.exc_info)


def _level_name(method: str) -> str:
    return "error" if method == "exception" else method


def _is_set(value: object) -> bool:
    return value is not None and value != ""


def _masked(name: str, value: object) -> object:
    """A last defence: nobody should hand the log a credential in the first place."""
    if _CREDENTIAL.search(name):
        return "***"
    if isinstance(value, int | float):
        return value
    # A path need not be UTF-8, and JSON must be.
    return masked(str(value)).encode(errors="replace").decode()


def _as_json(level: str, message: str, fields: dict[str, Any]) -> str:
    time = datetime.now().astimezone().isoformat(timespec="milliseconds")
    return json.encode({**fields, "time": time, "level": level, "message": message}).decode()
