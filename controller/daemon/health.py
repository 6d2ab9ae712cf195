"""What is unwell, for /healthz, Home Assistant and `systemctl status`."""

import time
from collections.abc import Mapping
from pathlib import Path

from controller.pipeline.pipeline import PipelineResult
from controller.table.views import PublicView
from controller.texts import Wording
from firmware_bridge.events import Offline, Online

CLOCK_SLACK = 24 * 3600


class HealthMonitor:
    def __init__(self) -> None:
        self._offline: dict[str, str] = {}
        self._journal: str | None = None
        self._deaf: frozenset[str] = frozenset()
        # A Pi has no clock of its own, and may wake on any day before it finds a network.
        self._installed = Path(__file__).stat().st_mtime

    def follow(self, result: PipelineResult) -> bool:
        """Take in a result of the pipeline, and return whether `parts` may have changed."""
        statuses = [event for event in result.events if isinstance(event, Online | Offline)]
        for status in statuses:
            self._offline.pop(status.bridge, None)
            if isinstance(status, Offline):
                self._offline[status.bridge] = status.reason
        if result.output.trouble or (result.view and not result.view.hold):
            self._journal = result.output.trouble
        if result.update:
            self._deaf = result.update.deaf
        return bool(statuses or result.view)

    def parts(self, view: PublicView, words: Wording) -> dict[str, str | None]:
        bridges = (f"The bridge {name} is out. {why}" for name, why in self._offline.items())
        dead = ", ".join(words.name(place) for place in view.dead if place not in self._deaf)
        deaf = ", ".join(words.name(place) for place in sorted(self._deaf))
        readers = (
            dead and f"No answer from the reader of: {dead}.",
            deaf and f"All tags were lost at once, so the reader seems deaf, at: {deaf}.",
        )
        return {
            "bridges": " ".join(bridges) or None,
            "readers": " ".join(filter(None, readers)) or None,
            "journal": self._journal,
            "clock": self.clock_trouble(),
        }

    def clock_trouble(self) -> str | None:
        if time.time() < self._installed - CLOCK_SLACK:
            return "The date is wrong. Play is not affected, but the log's times are."
        return None


def status_line(view: PublicView, words: Wording, troubles: Mapping[str, str | None]) -> str:
    return " ".join([f"{_doing(view, words)}.", *filter(None, troubles.values())])


def _doing(view: PublicView, words: Wording) -> str:
    game = words.name(view.game)
    if view.stage == "lobby":
        return f"{game}: in the lobby, {len(view.players)} seated"
    if view.winner:
        return f"{game}, game {view.game_number}: won by {words.name(view.winner)}"
    if view.stage == "playing" and view.turn:
        return f"{game}, game {view.game_number}: turn {view.turn_number}, {words.name(view.turn)}"
    return f"{game}, game {view.game_number}: {view.stage}"
