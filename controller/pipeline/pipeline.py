"""Bridges' bytes -> presence -> sight -> table -> lights -> bridges' bytes."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from controller.config.hardware_map import HardwareMapper
from controller.outputs.lights.display import LedDisplay, LedFrame
from controller.table.core import Table, TableOutput
from controller.table.views import PublicView
from firmware_bridge.events import Event, PortEvent, Press, Report, Send
from firmware_bridge.hub import Hub
from hardware.presence import Presence, Snapshot

AT_ONCE = 0.0


class PipelineResult(NamedTuple):
    """What one `advance` brought about.

    `sends` are to be written to the bridges. `events` is all else that the hub told, readers'
    reports included. `snapshot` is set when it is new, and `view` when there is a display and the
    table changed.
    """

    output: TableOutput
    sends: list[Send]
    events: list[Event]
    snapshot: Snapshot | None
    view: PublicView | None
    drawing: LedFrame | None


def earliest(*times: float | None) -> float | None:
    soonest = None
    for time in times:
        if time is not None and (soonest is None or time < soonest):
            soonest = time
    return soonest


def is_due(time: float | None, now: float) -> bool:
    return time is not None and time <= now


class Pipeline:
    """After giving anything to it or to its `table`, and again at `wake_at`, call `advance`."""

    def __init__(
        self, table: Table, fit: HardwareMapper, display: LedDisplay | None, now: float
    ) -> None:
        self.table = table
        self._fit = fit
        self._display = display
        self._board = table.board
        self.hardware_map = fit(table.game_id, self._board, now).within(self._board)
        self._connect(now)

    def _connect(self, now: float) -> None:
        self.hub = Hub(self.hardware_map.bridges)
        self.presence = Presence(self.hub.antennas, now)
        self._settling = False
        self._touched: dict[str, str] = {}
        self._must_sense = self._must_show = True

    def refit(self, now: float) -> None:
        """Ask for the fitting again, after a change of tags or wiring."""
        bridges = self.hardware_map.bridges
        self._board = self.table.board
        self.hardware_map = self._fit(self.table.game_id, self._board, now).within(self._board)
        self._must_sense = self._must_show = True
        if self.hardware_map.bridges != bridges:
            self._connect(now)

    def receive(self, event: PortEvent, now: float) -> None:
        self.hub.handle(event, now)

    def wake_at(self) -> float | None:
        if self._must_sense and self.presence.snapshot is not None:
            return AT_ONCE
        lights = self._display.wake_at if self._display else None
        return earliest(self.hub.wake_at(), self.presence.wake_at(), self.table.wake_at(), lights)

    def advance(self, now: float) -> PipelineResult:
        self._follow_board(now)
        self.hub.tick(now)
        told = self.hub.drain()
        snapshot = self._sense(told, now)
        # After sensing, so that a press waits for the piece that was set down just before it.
        for event in told:
            if isinstance(event, Press):
                self.table.press(event.button, now)
        if is_due(self.table.wake_at(), now):
            self.table.tick(now)
        self._follow_board(now)
        output = self.table.drain()
        view = None
        if output.changed or output.notices or self._must_show:
            self._must_show = False
            self._focus(now)
            view = self._show(output, now)
        drawing = self._draw(now)
        told += self.hub.drain()
        sends = [each for each in told if isinstance(each, Send)]
        news: list[Event] = [each for each in told if not isinstance(each, Send)]
        return PipelineResult(output, sends, news, snapshot, view, drawing)

    def _follow_board(self, now: float) -> None:
        board = self.table.board
        if board is not self._board and board != self._board:
            self.refit(now)
        self._board = board

    def _sense(self, events: Iterable[Event], now: float) -> Snapshot | None:
        for event in events:
            if isinstance(event, Report):
                self.presence.report(event.antenna, event.uids, now)
        new = self.presence.poll(now)
        snapshot, settling = self.presence.snapshot, self.presence.settling
        if snapshot is not None and (new or self._must_sense or settling != self._settling):
            self._must_sense, self._settling = False, settling
            self.table.sense(self.hardware_map.observation(snapshot), now, settling=settling)
        return new

    def _focus(self, now: float) -> None:
        places, pieces = self.table.focus()
        antennas = self.hardware_map.wiring.antennas
        uids = [uid for uid, piece in self.hardware_map.pieces.items() if piece in pieces]
        self.hub.focus([antennas[place] for place in sorted(places & antennas.keys())], uids, now)

    def _show(self, output: TableOutput, now: float) -> PublicView | None:
        if self._display is None:
            return None
        view = self.table.public(now)
        self._display.show(view, self._board, output.notices, now)
        return view

    def _draw(self, now: float) -> LedFrame | None:
        if self._display is None:
            return None
        for place in self._newly_touched():
            self._display.touch(place, now)
        drawing = self._display.draw(self.hardware_map, now)
        for spec in self.hardware_map.bridges:
            if drawing and spec.leds:
                self.hub.show(spec.name, bytes(chain(*drawing.strips[spec.name])), now)
        return drawing

    def _newly_touched(self) -> list[str]:
        """Places where a piece has just been read, well before it counts as having arrived."""
        before = self._touched
        self._touched = self.presence.arrivals() if self._settling else {}
        if self._touched == before:
            return []
        places = self.hardware_map.places()
        return [
            places[antenna]
            for uid, antenna in self._touched.items()
            if before.get(uid) != antenna and uid in self.hardware_map.pieces and antenna in places
        ]
