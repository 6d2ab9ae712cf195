"""What an examination finds."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct


class Finding(Struct, frozen=True):
    """A table plays in spite of a `warning`, but not as it should after a `failed`."""

    verdict: Literal["ok", "skipped", "warning", "failed"]
    part: str
    seen: str
    fix: str = ""


def ok(part: str, seen: str) -> Finding:
    return Finding("ok", part, seen)


def skipped(part: str, seen: str, fix: str) -> Finding:
    return Finding("skipped", part, seen, fix)


def warning(part: str, seen: str, fix: str) -> Finding:
    return Finding("warning", part, seen, fix)


def failed(part: str, seen: str, fix: str) -> Finding:
    return Finding("failed", part, seen, fix)


def from_message(part: str, message: object) -> Finding:
    """A failure from one of our own messages, which give the cause and then the fix."""
    cause, stop, fix = str(message).partition(". ")
    return failed(part, cause + stop.strip(), fix)


def label(antenna: str, places: Mapping[str, str]) -> str:
    """The antenna, with its place if `places` has one for it."""
    return f"{antenna} ({places[antenna]})" if antenna in places else antenna


def listed(things: Iterable[object]) -> str:
    *first, last = map(str, things)
    return f"{', '.join(first)} and {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
