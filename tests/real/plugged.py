"""An emulated Pico behind a serial port, for programs that run on the real clock."""

import threading
import time

from firmware_bridge.pty import Pty

STEP_SECONDS = 0.002


class PluggedPico:
    """It runs as fast as the emulator can, and never faster than real time."""

    def __init__(self, pico):
        self._pico = pico
        self._terminal = Pty()
        self.port = self._terminal.path
        self._unplugged = threading.Event()
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._unplugged.set()
        self._thread.join()
        self._terminal.close()

    def _run(self):
        while not self._unplugged.is_set():
            began = time.monotonic()
            self._pico.write(self._terminal.read())
            self._pico.wait(STEP_SECONDS)
            self._terminal.write(self._pico.read())
            self._unplugged.wait(max(0, began + STEP_SECONDS - time.monotonic()))
