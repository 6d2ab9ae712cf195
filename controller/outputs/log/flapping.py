"""Keeps a loose wire from filling the log."""

from dataclasses import dataclass

from structlog import get_logger

FREE_CHANGES = 4
WINDOW_SECONDS = 300.0

log = get_logger()


@dataclass
class _Window:
    ends: float
    free: int
    suppressed: int = 0
    works: bool = True


class FlapLimiter:
    """Allows a part `FREE_CHANGES` log lines in a window of time, and counts any beyond that.

    At the end of a window in which lines were suppressed, it logs one summary instead.
    """

    def __init__(self) -> None:
        self._windows: dict[str, _Window] = {}

    def allows(self, part: str, works: bool, now: float) -> bool:
        self.summarise(now)
        window = self._windows.setdefault(part, _Window(now + WINDOW_SECONDS, FREE_CHANGES))
        window.works = works
        if window.free:
            window.free -= 1
            return True
        window.suppressed += 1
        return False

    def summarise(self, now: float) -> None:
        for part in [part for part, window in self._windows.items() if window.ends <= now]:
            window = self._windows.pop(part)
            if window.suppressed:
                state = "works" if window.works else "is out"
                log.warning(
                    f"{part} keeps coming and going, and {state} now. Check its wires and power",
                    changes=window.suppressed,
                )
                self._windows[part] = _Window(now + WINDOW_SECONDS, free=0)

    def wake_at(self) -> float | None:
        return min((each.ends for each in self._windows.values() if each.suppressed), default=None)
