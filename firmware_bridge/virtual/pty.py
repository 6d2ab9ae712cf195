"""A virtual table behind ptys, so that the daemon reads it with pyserial just like a real one."""

import os
import select
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from firmware_bridge.events import Received
from firmware_bridge.pty import Pty
from firmware_bridge.spec import BridgeSpec
from firmware_bridge.virtual.table import VirtualTable


class PtyTable:
    """Runs on one thread, which sleeps until a hand or the host does something.

    Give `specs` to the serial link. `on_leds(bridge, colours)` is called from that thread.
    """

    def __init__(
        self, specs: Iterable[BridgeSpec], on_leds: Callable[[str, bytes], None] | None = None
    ) -> None:
        specs = list(specs)
        self.terminals = {spec.name: Pty() for spec in specs}
        self.specs = tuple(spec._replace(port=self.terminals[spec.name].path) for spec in specs)
        self._table = VirtualTable(specs)
        self._table.connect(time.monotonic())
        self._on_leds = on_leds
        self._shown = {name: self._table.leds(name) for name in self.terminals}
        self._lock = threading.Lock()
        self._wake_reader, self._wake_writer = os.pipe()
        os.set_blocking(self._wake_writer, False)
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="virtual table", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with self._changing():
            self._closing = True
        if self._thread.is_alive():
            self._thread.join()
        for terminal in self.terminals.values():
            terminal.close()
        os.close(self._wake_reader)
        os.close(self._wake_writer)

    @property
    def tags(self) -> dict[str, str]:
        with self._lock:
            return dict(self._table.tags)

    def leds(self, bridge: str) -> bytes:
        return self._shown[bridge]

    def place(self, uid: str, antenna: str) -> None:
        with self._changing() as now:
            self._table.place(uid, antenna, now)

    def lift(self, uid: str) -> None:
        with self._changing() as now:
            self._table.lift(uid, now)

    def press(self, button: str) -> None:
        with self._changing() as now:
            self._table.press(button, now)

    @contextmanager
    def _changing(self) -> Iterator[float]:
        with self._lock:
            yield time.monotonic()
        with suppress(BlockingIOError):
            os.write(self._wake_writer, b".")

    def _run(self) -> None:
        sources = [self._wake_reader, *(terminal.fileno() for terminal in self.terminals.values())]
        while not self._closing:
            wake_at = self._work()
            self._show_leds()
            timeout = None if wake_at is None else max(0, wake_at - time.monotonic())
            if self._wake_reader in select.select(sources, [], [], timeout)[0]:
                os.read(self._wake_reader, 4096)

    def _work(self) -> float | None:
        with self._lock:
            now = time.monotonic()
            for name, terminal in self.terminals.items():
                if data := terminal.read():
                    self._table.write(name, data, now)
            self._table.tick(now)
            for event in self._table.drain():
                if isinstance(event, Received):
                    self.terminals[event.bridge].write(event.data)
            return self._table.wake_at()

    def _show_leds(self) -> None:
        for name, shown in self._shown.items():
            if (colours := self._table.leds(name)) != shown:
                self._shown[name] = colours
                if self._on_leds is not None:
                    self._on_leds(name, colours)
