"""Debian's Mosquitto, on loopback."""

import getpass
import socket
import subprocess

from tests.daemons import free_port, until
from tests.programs import need

OPEN = "listener {port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n"


class Mosquitto:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.process = None
        self._config = folder / "mosquitto.conf"

    def start(self, config=OPEN):
        # Run as root, it would turn into a user who cannot read the test's files.
        self._config.write_text(f"user {getpass.getuser()}\n" + config.format(port=self.port))
        self.process = subprocess.Popen([need("mosquitto"), "-c", self._config])
        until(self._is_up, "Mosquitto")
        return self

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _is_up(self):
        assert self.process.poll() is None, "Mosquitto has refused its config"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
