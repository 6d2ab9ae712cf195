"""A Pico for mpremote to talk to: real MicroPython, with the restarts and watchdog added."""

import os
import select
import shutil
import subprocess
import threading
import time
from pathlib import Path

import hardware.emulators
from firmware_bridge.pty import Pty
from firmware_bridge.spec import BridgeSpec
from tests.firmware_bridge.pico import RunningPico

CTRL_A, CTRL_C = b"\x01", b"\x03"
RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
# Stands in for the eight seconds: a short command is quick enough, and a copy is not.
WATCHDOG_BYTES = 4000


class FlashablePico:
    """`port` is its USB port, and `flash` its file system."""

    def __init__(self, micropython, folder):
        self._micropython = micropython
        self._folder = folder
        self.flash = folder / "flash"
        self.flash.mkdir()
        self._reset = folder / "reset"
        (folder / "machine.py").write_text(
            f"def reset():\n open({str(self._reset)!r}, 'w').close()\n raise SystemExit\n"
        )
        self._usb = Pty()
        self.port = self._usb.path
        self.bites = 0
        self._unfed = None
        self._closing = False
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._closing = True
        self._thread.join()
        self._usb.close()

    def _run(self):
        while not self._closing:
            self._reset.unlink(missing_ok=True)
            self._unfed = None
            main = self.flash / "main.py"
            typed = b""
            if main.exists() and "WDT" in main.read_text():
                typed = self._run_firmware()
                self._unfed = 0
            soft = False
            while self._run_repl(typed, soft):
                typed, soft = b"", True

    def _run_firmware(self):
        """Until Ctrl-C. Returns what was typed after it."""
        running = self._folder / "running"
        shutil.rmtree(running, ignore_errors=True)
        shutil.copytree(self.flash, running)
        shutil.copytree(Path(hardware.emulators.__file__).parent, running / "hardware/emulators")
        pico = RunningPico(self._micropython, running, BridgeSpec("pico", (0,)), time.monotonic())
        try:
            while not self._closing:
                select.select([self._usb], [], [], 0.05)
                before, interrupted, after = self._usb.read().partition(CTRL_C)
                if interrupted:
                    return after
                pico.port.write(before)
                pico.run_until(time.monotonic())
                self._usb.write(pico.port.read(4096))
            return b""
        finally:
            pico.close()

    def _run_repl(self, typed, after_soft_reset):
        """Until a reset. Says whether it was a soft one, which leaves the watchdog running."""
        console = Pty()
        theirs = os.open(console.path, os.O_RDWR | os.O_NOCTTY)
        process = subprocess.Popen(
            [self._micropython],
            cwd=self.flash,
            env={"MICROPYPATH": str(self._folder)},
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        try:
            # The Unix port drops what is typed before its prompt.
            self._skip_to(b">>> ", console)
            if after_soft_reset:
                console.write(CTRL_A)
                self._skip_to(RAW_PROMPT, console)
                self._usb.write(b"MPY: soft reboot\r\n" + RAW_PROMPT)
            console.write(typed)
            return self._relay(console, process)
        finally:
            process.kill()
            process.wait()
            os.close(theirs)
            console.close()

    def _skip_to(self, prompt, console):
        heard = b""
        while not heard.endswith(prompt):
            assert select.select([console], [], [], 30)[0], heard
            heard += console.read()

    def _relay(self, console, process):
        while not self._closing and process.poll() is None:
            select.select([self._usb, console], [], [], 0.02)
            typed = self._usb.read()
            console.write(typed)
            self._usb.write(console.read())
            if self._unfed is not None:
                self._unfed += len(typed)
                if self._unfed > WATCHDOG_BYTES:
                    self.bites += 1
                    return False
        return not self._closing and not self._reset.exists()
