"""Makes a repeated command act once and a late one not at all, across restarts too."""

from msgspec import Struct

from controller.rules.errors import Refused
from controller.table.commands import Command, Reply

REMEMBERED = 32
"""Replies kept for each sender. A command whose prompt is older than all of them is late."""


class CommandWindow(Struct, frozen=True):
    """How many commands were `heard` from a seat or the host, and how many `acted` on the game."""

    heard: int = 0
    acted: int = 0
    replies: tuple[Reply, ...] = ()

    def prompt(self, situation: str) -> str:
        return f"{self.heard}/{self.acted}.{situation}"

    def reply_to(self, command: Command) -> Reply | None:
        return next((reply for reply in self.replies if reply.id == command.id), None)

    def check(self, command: Command, situation: str | None) -> None:
        """Refuse a late command. One that acts on the game must answer today's `situation`."""
        if command.prompt is None:
            return
        heard, _, answered = command.prompt.partition("/")
        recent = heard in map(str, range(self.heard - REMEMBERED + 1, self.heard + 1))
        if not recent or (situation is not None and answered != f"{self.acted}.{situation}"):
            raise Refused("late")

    def after(self, reply: Reply, acted: bool) -> "CommandWindow":
        return CommandWindow(
            self.heard + 1, self.acted + acted, (*self.replies, reply)[-REMEMBERED:]
        )
