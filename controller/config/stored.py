"""The JSON files in which enrolment keeps what it has learnt."""

from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, Struct, json

from controller.rules.errors import BadInput
from controller.storage import files


class Stored(Struct):
    format: int


S = TypeVar("S", bound=Stored)


def read_stored(path: Path, empty: S) -> S:
    """What the file holds, in the shape and format of `empty`, which stands for no file."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return empty
    except OSError as error:
        raise BadInput(
            f"Cannot read {path}: {error.strerror}. Run this as the daemon's user, or name another"
            " folder with --data-dir."
        ) from error
    text = files.read_text(path)
    try:
        # First, since a newer format may well have another shape.
        if (found := json.decode(text, type=Stored).format) != empty.format:
            raise BadInput(f"{path} has format {found}. This Hauntable reads {empty.format}.")
        return json.decode(text, type=type(empty))
    except (DecodeError, RecursionError) as error:
        raise BadInput(
            f"{path} is damaged: {error}. Restore it, or move it away and enrol again."
        ) from error
