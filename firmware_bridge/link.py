"""Serial ports for the hub. Its threads only find ports, read them, and post what happened."""

import errno
import os
import termios
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import serial
from serial.tools import list_ports

from firmware_bridge.events import Closed, Opened, PortEvent, Received
from firmware_bridge.spec import BridgeSpec

MICROPYTHON_ON_A_PICO = (0x2E8A, 0x0005)
RETRY_SECONDS = 1.0


class PicoPort(NamedTuple):
    port: str
    serial: str


class _NoPort(Exception):
    """No port can be chosen for a bridge. The message gives the fix."""


def find_picos() -> list[PicoPort]:
    """Every Pico on USB that runs MicroPython."""
    return sorted(
        PicoPort(port.device, (port.serial_number or "").lower())
        for port in list_ports.comports()
        if (port.vid, port.pid) == MICROPYTHON_ON_A_PICO
    )


class SerialLink:
    """Keeps each bridge's port open, through any number of unpluggings."""

    def __init__(self, specs: Iterable[BridgeSpec], post: Callable[[PortEvent], None]) -> None:
        self._specs = list(specs)
        self._post = post
        self._ports: dict[str, serial.Serial] = {}
        # Keeps a write from meeting a port that its thread is closing.
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._threads = [
            threading.Thread(target=self._serve, args=(spec,), name=spec.name, daemon=True)
            for spec in self._specs
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def write(self, bridge: str, data: bytes) -> None:
        """Never waits. What a port has no room for is dropped, and the protocol notices."""
        with self._lock, suppress(KeyError, OSError):
            os.write(self._ports[bridge].fileno(), data)

    def close(self) -> None:
        with self._lock:
            self._closing.set()
            for port in self._ports.values():
                port.cancel_read()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()

    def _serve(self, spec: BridgeSpec) -> None:
        last_reason = ""
        while not self._closing.is_set():
            try:
                port = serial.Serial(self._path(spec), exclusive=True)
            except (_NoPort, OSError, termios.error) as error:
                reason = _explain(error)
            else:
                self._read(spec.name, port)
                reason, last_reason = "It was unplugged. Check its USB cable.", ""
            if reason != last_reason and not self._closing.is_set():
                last_reason = reason
                self._post(Closed(spec.name, reason))
            self._closing.wait(RETRY_SECONDS)

    def _read(self, bridge: str, port: serial.Serial) -> None:
        with self._lock:
            self._ports[bridge] = port
        try:
            self._post(Opened(bridge))
            with suppress(OSError):
                while not self._closing.is_set():
                    if first := port.read():
                        self._post(Received(bridge, first + port.read(port.in_waiting)))
        finally:
            with self._lock:
                self._ports.pop(bridge).close()

    def _path(self, spec: BridgeSpec) -> str:
        if spec.port is not None:
            return spec.port
        picos = find_picos()
        if spec.serial is not None:
            mine = [pico for pico in picos if pico.serial == spec.serial.lower()]
        else:
            serials = {other.serial.lower() for other in self._specs if other.serial}
            ports = {os.path.realpath(other.port) for other in self._specs if other.port}
            mine = [p for p in picos if p.serial not in serials and p.port not in ports]
        if len(mine) == 1:
            return mine[0].port
        seen = ", ".join(pico.serial for pico in picos)
        if mine:
            raise _NoPort(f"It could be any of several Picos ({seen}). Set its `serial`.")
        if picos:
            raise _NoPort(f"It is not among the Picos on USB ({seen}). Check cable and `serial`.")
        raise _NoPort("No Pico with MicroPython is on USB. Plug it in with a data cable.")


def _explain(error: Exception) -> str:
    if isinstance(error, _NoPort):
        return str(error)
    code = error.errno if isinstance(error, OSError) else None
    if code == errno.EACCES:
        return "This user may not open its port. Add the user to the group `dialout`."
    if code in (errno.EAGAIN, errno.EBUSY):
        return "Another program has its port. Stop the other daemon, mpremote or Thonny."
    if code == errno.ENOENT:
        return "Its port does not exist. Plug it in, or check its `port`."
    return f"Its port cannot be opened ({error}). Check its `port`."
