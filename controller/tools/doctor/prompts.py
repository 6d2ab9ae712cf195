"""The person at the keyboard, for the checks that need eyes or hands."""

import os
import select
import sys
from collections.abc import Callable
from typing import Protocol

from controller.rules.errors import BadInput
from controller.tools.doctor.bridge_probe import BridgeProbe


class Prompter(Protocol):
    def tell(self, request: str) -> None: ...

    def answer(self) -> str | None:
        """The next line that they have typed, if any. Never waits."""


class KeyboardPrompter:
    def __init__(self) -> None:
        self._typed = b""

    def tell(self, request: str) -> None:
        # Not on standard output, which may be JSON.
        print(request, file=sys.stderr, flush=True)

    def answer(self) -> str | None:
        if b"\n" not in self._typed and select.select([sys.stdin], [], [], 0)[0]:
            more = os.read(sys.stdin.fileno(), 1024)
            if not more:
                raise BadInput("The input ended too soon. Run this in a terminal.")
            self._typed += more
        if b"\n" not in self._typed:
            return None
        line, _, self._typed = self._typed.partition(b"\n")
        return line.decode(errors="replace")


def ask(
    prompter: Prompter, probe: BridgeProbe, request: str, done: Callable[[], object] = bool
) -> str:
    """The answer's first letter, or "" once `done`. The bridges keep their host meanwhile."""
    prompter.tell(request)
    while not done():
        if (answer := prompter.answer()) is not None:
            return answer.strip().lower()[:1]
        probe.wait(0.1, done)
    return ""
