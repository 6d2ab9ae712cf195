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
    untold: int = 0
    is_well: bool = True


class FlapLimiter:
    """Lets a part's first changes be told, and then one summary for each window with more."""

    def __init__(self) -> None:
        self._windows: dict[str, _Window] = {}

    def may_tell(self, part: str, is_well: bool, now: float) -> bool:
        self.summarise(now)
        window = self._windows.setdefault(part, _Window(now + WINDOW_SECONDS, FREE_CHANGES))
        window.is_well = is_well
        if window.free:
            window.free -= 1
            return True
        window.untold += 1
        return False

    def summarise(self, now: float) -> None:
        for part in [part for part, window in self._windows.items() if window.ends <= now]:
            window = self._windows.pop(part)
            if window.untold:
                state = "works" if window.is_well else "is out"
                log.warning(
                    f"{part} keeps coming and going, and {state} now. Check its wires and power",
                    changes=window.untold,
                )
                self._windows[part] = _Window(now + WINDOW_SECONDS, free=0)

    def wake_at(self) -> float | None:
        return min((each.ends for each in self._windows.values() if each.untold), default=None)
