"""The table that a story plays on: pieces, readers and phones around the real core."""

from collections import Counter, deque
from itertools import count
from random import Random

from controller.referee.observation import Observation, Piece
from controller.rules.catalogue import unknown
from controller.rules.errors import BadInput, HauntableError
from controller.rules.play import Dice
from controller.storage.journal import SqliteJournal
from controller.table import replay
from controller.table.chance import ChanceSource
from controller.table.commands import HOST, Command, Reply
from controller.table.core import Table
from controller.table.journal_types import GameOpening
from controller.table.match import Match
from hardware.presence import Presence

BOX = "box"
STRANGER = "stranger"


class ExpectationFailed(HauntableError):
    """The table did not do what the story says."""


class QueuedDice(ChanceSource):
    """Dice fall as the story says. Everything else comes from a fixed seed."""

    def __init__(self) -> None:
        super().__init__(Random(0))
        self.faces: deque[str] = deque()

    def roll(self, dice: Dice) -> tuple[str, ...]:
        if len(self.faces) < len(dice.dice):
            raise ExpectationFailed(
                "the table rolled, but too few dice were queued. Add a `dice` line."
            )
        outcome = tuple(self.faces.popleft() for _ in dice.dice)
        for face, faces in zip(outcome, dice.dice, strict=True):
            if face not in faces:
                raise unknown("face on this die called", face, dict.fromkeys(faces))
        return outcome


class StoryHarness:
    """A piece that is in `hands`, or in the box, has no place in `lying`."""

    def __init__(self, opening: GameOpening, wiring: str, chance_source: QueuedDice) -> None:
        game, state = replay.begin(opening)
        tables = {"none": (), **game.board.tables}
        if wiring not in tables:
            raise unknown("table", wiring, tables)
        self.places = [place.id for place in game.board.places]
        self.now = 0.0
        self.hands: list[Piece] = []
        self.lying: dict[Piece, str | None] = {}
        self._readers = dict.fromkeys(tables[wiring], True)
        self._chance_source = chance_source
        self._ids = map(str, count())
        self._replies: dict[str, Reply] = {}
        self._journal = SqliteJournal.in_memory()
        laid: Counter[str] = Counter()
        for demand in game.layout(state).demands:
            laid[demand.kind] += 1
            self.lying[Piece(demand.kind, laid[demand.kind])] = demand.place
        for kind, total in {**game.board.pieces, STRANGER: 9}.items():
            self.lying |= {Piece(kind, n): None for n in range(laid[kind] + 1, total + 1)}
        self._enrolled = {str(piece): piece for piece in self.lying if piece.kind != STRANGER}
        self._boot(opening)

    def close(self) -> None:
        self._journal.close()

    @property
    def match(self) -> Match:
        if self.table.session.match is None:
            raise ExpectationFailed("no game is on.")
        return self.table.session.match

    def restart(self, unwatched: bool = False) -> None:
        self._boot(None, unwatched)

    def _boot(self, opening: GameOpening | None, unwatched: bool = False) -> None:
        self.table = Table(self._journal, self._chance_source, self.now, unwatched=unwatched)
        if opening:
            self.table.stage_position(opening, self.now)
        self._presence = Presence(self._readers, self.now)
        self.read()
        while self._presence.settling:
            self.step()

    # Pieces

    def lift(self, kind: str, source: str) -> None:
        place, _, pile = source.rpartition(".")
        if source in self.places or pile not in ("stack", "flipped"):
            place, pile = source, ""
        down = self.table.face_down()
        there = [p for p in self._at(self._place(place)) if p.kind == self._kind(kind)]
        there = [piece for piece in there if not pile or (piece in down) == (pile == "stack")]
        if not there:
            raise BadInput(f"No {self._kind(kind)} lies at {source}. Put one there first.")
        piece = min(reversed(there), key=lambda piece: piece in down)
        self.hands.append(piece)
        self.move(piece, None)

    def put(self, kind: str, target: str) -> None:
        held = [piece for piece in self.hands if piece.kind == kind]
        if not held:
            raise BadInput(f"No hand holds a {self._kind(kind)}. Lift it first.")
        self.move(held[-1], self._place(target))
        self.hands = [piece for piece in self.hands if piece != held[-1]]

    def move(self, piece: Piece, place: str | None) -> None:
        # Last in `lying` is last handled, and so the first to be picked up again.
        del self.lying[piece]
        self.lying[piece] = place
        if place:
            self.hands = [each for each in self.hands if each != piece]
        self.read()

    def plug(self, place: str, working: bool) -> None:
        if place not in self._readers:
            raise unknown("reader at", place, self._readers)
        self._readers[place] = working
        self.read()

    def _at(self, place: str | None) -> list[Piece]:
        return [p for p, at in self.lying.items() if at == place and p not in self.hands]

    def _place(self, name: str) -> str | None:
        if name not in (*self.places, BOX):
            raise unknown("place", name, (*self.places, BOX))
        return None if name == BOX else name

    def _kind(self, name: str) -> str:
        if name not in (kinds := dict.fromkeys(piece.kind for piece in self.lying)):
            raise unknown("piece", name, kinds)
        return name

    # Phones

    def tap(self, sender: str, verb: str, *args: str) -> Reply:
        view = self.table.host(self.now) if sender == HOST else self.table.seat(sender, self.now)
        command = Command(next(self._ids), sender, verb, args, view.prompt)
        self.table.command(command, self.now)
        self.answer()
        while command.id not in self._replies:
            self.step()
        return self._replies.pop(command.id)

    def answer(self) -> None:
        """Collect the table's replies. A story's phones are always ready for a reveal."""
        while (output := self.table.drain()).changed:
            self._replies |= {reply.id: reply for _, reply in output.replies}
            match = self.table.session.match
            for seat in (
                match.reveal_timers.unready() if match and not self.table.session.halt else ()
            ):
                self.table.command(Command(next(self._ids), seat, "ready"), self.now)

    # Time

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while self.now < end:
            self.step(end)

    def step(self, end: float | None = None) -> None:
        """Go on to the next thing that is due, but not past `end`."""
        times = (self._presence.wake_at(), self.table.wake_at(), end)
        self.now = max(self.now, min(time for time in times if time is not None))
        self._poll()

    def read(self) -> None:
        for place, working in self._readers.items():
            self._presence.report(place, map(str, self._at(place)) if working else None, self.now)
        self._poll()

    def _poll(self) -> None:
        self._presence.poll(self.now)
        if snapshot := self._presence.snapshot:
            sensed = frozenset(self._readers) - snapshot.dead
            seen = {
                self._enrolled[uid]: place
                for uid, place in snapshot.tags.items()
                if uid in self._enrolled and place in sensed
            }
            self.table.sense(
                Observation(seen, sensed, snapshot.dead), self.now, self._presence.settling
            )
        self.answer()
