"""The interface of an output, and the set that runs several. Pure: no I/O and no clock.

After each pass of the pipeline, every output is shown one `Update`. An update holds only what a
bystander could know, so a light or a sound cannot give a secret away.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from controller.config.wiring import Wiring
from controller.outputs.lights import Colour, LightFrame
from controller.rules.pieces import Board
from controller.table.timing import earliest
from controller.table.views import Notice, PublicView
from firmware_bridge.spec import BridgeSpec
from hardware.errors import HardwareError

RETRY_SECONDS = 10.0
"""How long an output is left alone after it has raised."""


class LedFrame(NamedTuple):
    """The lights at one moment: by place in `frame`, and as dimmed pixels in `strips`."""

    frame: LightFrame
    strips: Mapping[str, Sequence[Colour]]


class Update(NamedTuple):
    """The table as it is now. Most updates bring nothing new, so look at the flags first."""

    view: PublicView
    board: Board
    wiring: Wiring
    bridges: Sequence[BridgeSpec]
    view_changed: bool = False
    notices: Sequence[Notice] = ()
    """What has happened since the last update. Each is given once."""
    touched: Sequence[str] = ()
    """Places where a piece has just been read, before the referee has judged it."""
    deaf: frozenset[str] = frozenset()
    """Those places in `view.dead` whose reader answers, but seems to hear no tag."""
    leds: LedFrame | None = None
    """What the lights and the buzzer should be doing. None if that could not be worked out."""
    leds_changed: bool = False


class Output(ABC):
    """Its methods run on the daemon's one loop, and must not block."""

    name: str
    """What the log and /healthz call it, such as "buzzer"."""

    @abstractmethod
    def show(self, update: Update, now: float) -> None:
        """Act on an update. `now` is in seconds, on a monotonic clock."""

    def wake_at(self) -> float | None:
        """When to call `show` even if nothing happens. Asked after each `show`: a later time."""
        return None

    def trouble(self) -> str | None:
        """A sentence for /healthz, while something is wrong."""
        return None

    def close(self) -> None:
        """Let go of whatever it has opened."""
        return


FailureHandler = Callable[[str, Exception], None]
"""Is given an output's name and its error, once for each run of failures."""


class OutputSet:
    """Shows each update to several outputs, so that one which raises harms no other, nor play.

    A failed output is skipped for `RETRY_SECONDS`, and then shown the table afresh. With no
    `on_failure`, errors are raised instead, so that a simulation or a test cannot overlook one.
    """

    def __init__(self, outputs: Iterable[Output], on_failure: FailureHandler | None = None) -> None:
        self._outputs = list(outputs)
        self._on_failure = on_failure
        self._retry_at: dict[Output, float] = {}
        self._wake_at: float | None = None
        self.troubles: dict[str, str | None] = {each.name: None for each in self._outputs}
        """For each output, what was wrong at the last update, or None."""

    def show(self, update: Update, now: float) -> None:
        self._wake_at = earliest(*(self._show(each, update, now) for each in self._outputs))

    def wake_at(self) -> float | None:
        return self._wake_at

    def close(self) -> None:
        for output in self._outputs:
            with suppress(Exception):
                output.close()

    def _show(self, output: Output, update: Update, now: float) -> float | None:
        """Returns when this output is to be woken."""
        retry_at = self._retry_at.get(output)
        if retry_at is not None:
            if now < retry_at:
                return retry_at
            update = update._replace(view_changed=True, leds_changed=True)
        try:
            output.show(update, now)
            self.troubles[output.name], wake_at = output.trouble(), output.wake_at()
        except Exception as error:
            if self._on_failure is None:
                raise
            self.troubles[output.name] = describe(error)
            wake_at = self._retry_at[output] = now + RETRY_SECONDS
            if retry_at is None:
                self._on_failure(output.name, error)
        else:
            self._retry_at.pop(output, None)
        return wake_at


def describe(error: Exception) -> str:
    """For /healthz, which anyone can read: a bug's own message might hold anything."""
    if isinstance(error, HardwareError):
        return str(error)
    return f"It failed with {type(error).__name__}. The log has the details."
