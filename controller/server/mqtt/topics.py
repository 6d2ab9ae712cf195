"""One table's MQTT topics."""

import re


class Topics:
    def __init__(self, table: str) -> None:
        self.table = table
        self.root = f"hauntable/{table}/"
        self.status = self.root + "status"
        self.state = self.root + "state"
        self.event = self.root + "event"
        self.health = self.root + "health"
        self.discovery = f"homeassistant/device/hauntable_{table}/config"
        self._command = re.compile(re.escape(self.root) + r"seat/([\w-]+)/command", re.ASCII)

    def view(self, seat: str) -> str:
        return f"{self.root}seat/{seat}/view"

    def command(self, seat: str) -> str:
        return f"{self.root}seat/{seat}/command"

    def seat_of_command(self, topic: str) -> str | None:
        """The seat whose command topic this is, if it is one."""
        match = self._command.fullmatch(topic)
        return match[1] if match else None
