"""The table's one door. Nothing comes out of it before it is in the journal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from controller.referee.observation import Observation, Piece
from controller.rules.catalogue import DEFAULT_GAME, default_data
from controller.rules.errors import Refused
from controller.rules.game import Data
from controller.rules.pieces import Board
from controller.rules.play import Event
from controller.rules.words import say
from controller.simulation import chores
from controller.table import handlers, view_builder
from controller.table.buttons import ButtonMenu
from controller.table.chance import ChanceSource
from controller.table.commands import HOST, Command, Reply
from controller.table.dedupe import CommandWindow
from controller.table.journal_types import Entry, GameOpening, Journal, JournalError
from controller.table.lobby import Lobby
from controller.table.match import MatchCheckpoint
from controller.table.persistence import Checkpointer
from controller.table.views import Control, HostView, Notice, Player, PublicView, SeatView, Stage

SETTLING_SECONDS = 1.0
"""The longest that a tap waits for a piece that is just being moved."""
RETRY_SECONDS = 2.0


@dataclass
class TableOutput:
    """What has happened since the last `drain`. `trouble` is why the journal just failed."""

    changed: bool = False
    notices: list[Notice] = field(default_factory=list)
    replies: list[tuple[str, Reply]] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    presses: list[str] = field(default_factory=list)
    trouble: str | None = None


class ScanFocus(NamedTuple):
    """What the readers should look at first."""

    places: frozenset[str] = frozenset()
    pieces: frozenset[Piece] = frozenset()


class Table:
    """Carries on from wherever `journal` left off. Times are seconds on a monotonic clock.

    Give it inputs, call `tick` at `wake_at`, and after each `drain` what has happened. If the
    journal cannot be written, the table goes back to what it last wrote, and holds play there.
    If the pieces have lain `unwatched`, any that a reader first finds elsewhere is guided back.
    """

    def __init__(
        self,
        journal: Journal,
        random: Random | ChanceSource,
        now: float,
        *,
        game: str | None = None,
        data: Callable[[str], Data] = default_data,
        unwatched: bool = False,
    ) -> None:
        self._chance_source = random if isinstance(random, ChanceSource) else ChanceSource(random)
        self._data = data
        self._now = now
        self._checkpointer = Checkpointer(journal, game or DEFAULT_GAME)
        self.session = self._checkpointer.restore(self._chance_source, data, now)
        self._buttons = ButtonMenu()
        self._output = TableOutput()
        self._replies: dict[str, Reply] = {}
        self._waiting: list[tuple[float, Command | str]] = []
        self._settling = False
        self._unwatched = {place.id for place in self.board.places if unwatched}
        self._is_recall_unkept = False
        self._retry_at: float | None = None
        self._wake_at: float | None = None
        if game and self.session.match is None:
            self.session.set_lobby(self.session.lobby.pick_game(game))
        self._tick(now, stirred=True)

    # Inputs

    def sense(self, observation: Observation, now: float, settling: bool = False) -> None:
        self._settling = settling
        if stirred := observation != self.session.observation:
            self.session.see(observation)
            # Bridges wake one by one, so each place is unwatched until its own reader answers.
            if self._unwatched & observation.sensed and (match := self.session.match):
                match.referee.pieces.resync()
                self._is_recall_unkept = True
            self._unwatched -= observation.sensed
        self._tick(now, stirred)

    def command(self, command: Command, now: float) -> None:
        patience = SETTLING_SECONDS if handlers.acts_on_game(command.sender, command.verb) else 0
        self._waiting.append((now + patience, command))
        self._tick(now)

    def press(self, button: str, now: float) -> None:
        self._output.presses.append(button)
        self._waiting.append((now + SETTLING_SECONDS, button))
        self._tick(now)

    def join(
        self, seat: str, name: str, token: str, now: float, control: Control = "phone"
    ) -> None:
        """Seat a phone, or raise `Refused`."""
        self._tick(now)
        session = self.session
        if self._retry_at is None:
            lobby = session.lobby.join(seat, name, token, control, open_=session.match is None)
            session.set_lobby(lobby)
            session.announce(say("table.joined", seat=seat))
            self._replies.pop(seat, None)
            self._tick(now, stirred=True)
        if self._retry_at is not None:
            raise Refused("journal")

    def stage_position(self, opening: GameOpening, now: float) -> None:
        """Begin a game from a story's position instead of a deal."""
        setup, session = opening.setup, self.session
        players = tuple(Player(seat) for seat in setup.seats)
        session.set_lobby(Lobby(setup.game, setup.variant, setup.rules, players))
        session.game_number += 1
        session.open(opening, (), MatchCheckpoint())
        self._tick(now, stirred=True)

    def reload_data(self, now: float) -> None:
        """Take up changed data files. A game that is on keeps those that it began with."""
        self.session.set_lobby(self.session.lobby)
        self._tick(now, stirred=True)

    def tick(self, now: float) -> None:
        self._tick(now)

    def wake_at(self) -> float | None:
        return self._wake_at

    # Outputs

    def drain(self) -> TableOutput:
        output, self._output = self._output, TableOutput()
        return output

    def public(self, now: float) -> PublicView:
        hold = None if self._retry_at is None else say("refused.journal")
        return view_builder.public_view(self.session, self._buttons.menu(), hold, self._clock(now))

    def seat(self, seat: str, now: float) -> SeatView:
        return view_builder.seat_view(self.session, seat, self._replies.get(seat), self._clock(now))

    def host(self, now: float) -> HostView:
        return view_builder.host_view(self.session, self._replies.get(HOST))

    def prompt(self, sender: str) -> str:
        """What a command from `sender` should carry now, as in its view."""
        return self.session.prompt(sender)

    @property
    def stage(self) -> Stage:
        return self.session.stage

    @property
    def game_id(self) -> str:
        return self.session.lobby.game

    @property
    def board(self) -> Board:
        return self.session.game.board

    @property
    def data(self) -> Data:
        return self.session.game.setup.data

    def focus(self) -> ScanFocus:
        match = self.session.match
        if match is None or self.stage != "playing":
            return ScanFocus()
        guidance = match.referee.guidance
        places, pieces = match.referee.assessment.likely()
        places.update(filter(None, (*guidance.places, guidance.source, guidance.target)))
        return ScanFocus(frozenset(places), frozenset(pieces))

    # For simulated hands. These know secrets.

    def deal(self, random: Random) -> Mapping[str, tuple[str, ...]]:
        return self.session.game.deal(random)

    def faces(self) -> dict[Piece, str]:
        """For each piece in play, its back if it lies face down, and else ''."""
        slots = self.session.match.referee.pieces.slots if self.session.match else ()
        return {slot.piece: slot.back for slot in slots if slot.piece}

    def face_down(self) -> dict[Piece, str]:
        return {piece: back for piece, back in self.faces().items() if back}

    def fixes(
        self, lying: Mapping[Piece, str | None], faults: bool = True
    ) -> list[tuple[Piece, str | None]]:
        """The moves that do the chores (and mend the `faults`), given where pieces truly lie."""
        match = self.session.match
        if match is None:
            return []
        return chores.fixes(match.referee.assessment, lying, faults, Random(len(match.entries)))

    # Working

    @property
    def _running(self) -> bool:
        return self.session.halt is None and self._retry_at is None

    def _clock(self, now: float) -> float:
        return self.session.clock + (max(now - self._now, 0.0) if self._running else 0.0)

    def _tick(self, now: float, stirred: bool = False) -> None:
        self.session.set_clock(self._clock(now))
        self._now = now
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            stirred = self._keep(anyway=True)
        self._advance(stirred)
        due = [each for each in self._waiting if each[0] <= now or not self._settling]
        self._waiting = [each for each in self._waiting if each not in due]
        for _, waiting in due:
            if isinstance(waiting, Command):
                self._hear(waiting)
            else:
                self._press(waiting)
        self._plan()

    def _plan(self) -> None:
        times = [due for due, _ in self._waiting]
        if self._retry_at is not None:
            times.append(self._retry_at)
        match = self.session.match
        if match and self._running and (wake := match.wake_at()) is not None:
            # A hair late, so that rounding between the two clocks never wakes us too early.
            times.append(wake - self.session.clock + self._now + 1e-6)
        self._wake_at = min(times, default=None)

    def _advance(self, stirred: bool) -> None:
        if self._retry_at is None and self.session.advance(stirred):
            self._buttons.refresh(self.session)
            self._keep()

    def _keep(self, anyway: bool = False) -> bool:
        self._output.changed = True
        try:
            self._output.entries += self._checkpointer.keep(self.session, anyway=anyway)
        except JournalError as error:
            observation = self.session.observation
            self.session = self._checkpointer.restore(
                self._chance_source, self._data, self.session.clock
            )
            if observation:
                self.session.see(observation)
            if self._is_recall_unkept and self.session.match:
                self.session.match.referee.pieces.resync()
            self._retry_at = self._now + RETRY_SECONDS
            self._output.trouble = None if anyway else str(error)
            return False
        self._is_recall_unkept = False
        self._output.notices += self.session.fresh_notices
        self.session.fresh_notices = []
        return True

    def _hear(self, command: Command) -> None:
        session = self.session
        sender = session.senders.get(command.sender, CommandWindow())
        if (reply := sender.reply_to(command)) is None and self._retry_at is None:
            acts = handlers.acts_on_game(command.sender, command.verb)
            reply = Reply(command.id)
            try:
                sender.check(command, session.situation(command.sender) if acts else None)
                handlers.dispatch(session, command.sender, command.verb, command.args, "tap")
            except Refused as refusal:
                reply = Reply(command.id, refusal.reason, refusal.text)
                session.note_refusal(command.sender, command.verb, command.args, refusal)
            session.senders[command.sender] = sender.after(reply, acts and not reply.reason)
            self._advance(stirred=True)
        if reply is None or (self._retry_at is not None and not sender.reply_to(command)):
            reply = Reply(command.id, "journal", say("refused.journal"))
        self._replies[command.sender] = reply
        self._output.replies.append((command.sender, reply))
        self._output.changed = True

    def _press(self, button: str) -> None:
        if self._retry_at is not None:
            return
        session = self.session
        for item in self._buttons.press(session, button):
            try:
                handlers.dispatch(session, item.sender, item.verb, item.args, "button")
            except Refused as refusal:
                session.note_refusal(item.sender, item.verb, item.args, refusal)
                # A button has no screen to answer on, so the whole table does.
                session.post(Event("fault", refusal.text))
        self._advance(stirred=True)
