"""The controller's errors."""

from collections.abc import Iterable
from difflib import get_close_matches

from controller.rules.words import Text, Word


class HauntableError(Exception):
    """The root of the controller's errors. Its message names the cause and the next step."""


class BadInput(HauntableError):
    """A file, flag or name that cannot be used. Commands exit with 2."""


class Refused(HauntableError):
    """An action that the rules or the table do not allow. It has changed nothing.

    `reason` is stable. The sentence is `refused.<reason>`, or `refused.<reason>.<detail>` where
    one reason has several wordings. `places` are where the trouble is, for the lights.
    """

    def __init__(
        self, reason: str, detail: str = "", /, *, places: tuple[str, ...] = (), **args: Word
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.places = places
        self.text = Text(f"refused.{reason}.{detail}" if detail else f"refused.{reason}", args)


def unknown_name(what: str, name: object, known: Iterable[object]) -> BadInput:
    """The error for a name that is none of `known`, with the nearest one suggested."""
    names = [str(each) for each in known]
    if near := get_close_matches(str(name), names, n=1):
        return BadInput(f"There is no {what} '{name}'. Did you mean '{near[0]}'?")
    return BadInput(f"There is no {what} '{name}'. Use one of: {', '.join(names)}.")
