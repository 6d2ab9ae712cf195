"""The table from lobby to lobby: who sits at it, and which game is on."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal
from zlib import crc32

import msgspec
from msgspec import Struct

from controller.referee.observation import Observation
from controller.rules.errors import Refused
from controller.rules.game import Data, Game
from controller.rules.play import Event
from controller.rules.words import Text
from controller.table.chance import ChanceSource
from controller.table.dedupe import CommandWindow
from controller.table.journal_types import Entry, GameOpening
from controller.table.lobby import Lobby
from controller.table.match import Match, MatchCheckpoint
from controller.table.views import Notice, Stage

NOTICES_SHOWN = 12

Halt = Literal["paused", "packed"]


class Checkpoint(Struct, frozen=True):
    """All that a restart needs besides a game's entries. No `bookmark` means no game is on."""

    format: int
    lobby: Lobby
    game_number: int = 0
    bookmark: MatchCheckpoint | None = None
    halt: Halt | None = None
    senders: Mapping[str, CommandWindow] = {}
    notices: tuple[Notice, ...] = ()


CHECKPOINT_FORMAT = 1


class Session:
    """`clock` is the game's own time, which stands still while play is halted."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        chance_source: ChanceSource,
        data: Callable[[str], Data],
        clock: float,
    ) -> None:
        self.lobby = checkpoint.lobby
        self.game_number = checkpoint.game_number
        self.halt = checkpoint.halt
        self.senders = dict(checkpoint.senders)
        self.notices = checkpoint.notices
        self.fresh_notices: list[Notice] = []
        self.clock = clock
        self.match: Match | None = None
        self._chance_source = chance_source
        self._data = data
        self.observation: Observation | None = None
        self.set_lobby(checkpoint.lobby)

    def checkpoint(self) -> Checkpoint:
        bookmark = self.match.bookmark() if self.match else None
        return Checkpoint(
            CHECKPOINT_FORMAT,
            self.lobby,
            self.game_number,
            bookmark,
            self.halt,
            dict(self.senders),
            self.notices,
        )

    @property
    def stage(self) -> Stage:
        if self.match is None:
            return "lobby"
        if self.halt == "packed":
            return "packed"
        pending = self.match.referee.pending
        return "over" if pending.winner else "dealing" if pending.dealing else "playing"

    def playing(self) -> Match:
        """The game that is on and not halted, or `Refused`."""
        if self.match is None:
            raise Refused("no-game")
        if self.halt:
            raise Refused(self.halt)
        return self.match

    def situation(self, sender: str) -> str:
        """Names what `sender` is being asked. Another player's answer does not change it."""
        if self.match is None:
            return "lobby"
        pending = self.match.referee.pending
        prompt = pending.prompts.get(sender)
        return f"{self.game_number}.{pending.turn_number}.{prompt.kind if prompt else ''}"

    def prompt(self, sender: str) -> str:
        return self.senders.get(sender, CommandWindow()).prompt(self.situation(sender))

    # The lobby

    def set_lobby(self, lobby: Lobby) -> None:
        self.lobby = lobby
        if self.match:
            self.match.seat(lobby.players)
        else:
            self._show(lobby.box.open(lobby.setup(self._data(lobby.game), lobby.box.seats)))

    def _show(self, game: Game[Any]) -> None:
        self.game = game
        described = msgspec.json.encode([game.setup.game, game.setup.data, game.board])
        self.edition = f"{crc32(described):08x}"

    # Games

    def start(self) -> None:
        setup = self.lobby.setup(self._data(self.lobby.game), self.lobby.seats)
        names = {player.seat: player.name for player in self.lobby.players if player.name}
        self.game_number += 1
        self.open(GameOpening(setup, names), (), MatchCheckpoint())

    def open(
        self, opening: GameOpening, entries: Sequence[Entry], bookmark: MatchCheckpoint
    ) -> None:
        players = self.lobby.players
        self.match = Match(opening, entries, bookmark, players, self._chance_source, self.clock)
        self._show(self.match.game)
        if self.observation:
            self.match.referee.see(self.observation)

    def close(self) -> None:
        if self.match and not self.match.referee.pending.winner:
            self.match.note("end", verb="abandoned")
        self.match = self.halt = None
        self.set_lobby(self.lobby)

    def see(self, observation: Observation) -> None:
        self.observation = observation
        if self.match:
            self.match.referee.see(observation)

    def set_clock(self, clock: float) -> None:
        self.clock = clock
        if self.match:
            self.match.set_clock(clock)

    def advance(self, stirred: bool) -> bool:
        """Do all that is due, and say whether anything changed."""
        if self.match is None:
            return stirred
        if not self.halt:
            stirred = self.match.advance(stirred)
        events, self.match.events = self.match.events, []
        for turn_number, event in events:
            self._post(turn_number, event)
        return stirred

    def announce(self, text: Text) -> None:
        """Tell everyone what the host did, and journal it if a game is on."""
        if self.match:
            self.match.note("host", text=text)
        self.post(Event("note", text))

    def note_refusal(self, sender: str, verb: str, args: Sequence[str], refusal: Refused) -> None:
        if self.match:
            # Other arguments may be a secret that the player was reporting, or any text at all.
            places = tuple(place.id for place in self.game.board.places if place.id in args)
            verb = verb if re.fullmatch(r"[a-z-]{1,24}", verb) else "?"
            details = {"reason": refusal.reason, "text": refusal.text}
            self.match.note("refusal", seat=sender, verb=verb, args=places, **details)

    def post(self, event: Event) -> None:
        if self.match:
            self.match.announce(event)
        else:
            self._post(0, event)

    def _post(self, turn_number: int, event: Event) -> None:
        notice = Notice(self.notices[-1].number + 1 if self.notices else 1, turn_number, event)
        self.notices = (*self.notices, notice)[-NOTICES_SHOWN:]
        self.fresh_notices.append(notice)
