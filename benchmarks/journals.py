"""Journals to start a daemon on."""

from itertools import count
from pathlib import Path
from random import Random

from msgspec.json import encode

from controller.referee.observation import Observation
from controller.rules.catalogue import box
from controller.rules.play import Race
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST, Command
from controller.table.core import Table
from controller.table.journal_types import JournalWrite
from controller.table.lobby import Lobby
from controller.table.session import CHECKPOINT_FORMAT, Checkpoint

GAME = "finders-creepers"


def keep_games(folder: Path, old_games: int, actions: int) -> None:
    """A game that is under way after so many random `actions`, behind copies of itself."""
    with SqliteJournal.in_memory() as scratch:
        _play(scratch, actions)
        opening, entries = scratch.opening(1), scratch.entries(1)
    folder.mkdir()
    with SqliteJournal.open(folder, durable=False) as journal:
        for number in range(1, old_games + 1):
            checkpoint = Checkpoint(CHECKPOINT_FORMAT, Lobby.of(GAME), number)
            journal.write(JournalWrite(number, opening, entries, encode(checkpoint)))
        _play(journal, actions)


def _play(journal: SqliteJournal, actions: int) -> None:
    """By taps alone, and with no catch, so that nobody wins."""
    random, now, ids = Random(1), 0.0, map(str, count())
    table = Table(journal, random, now, game=GAME)
    table.sense(Observation({}, frozenset()), now)
    for seat in box(GAME).seats:
        table.join(seat, "", seat, now)
    for verb in ("start", "confirm"):
        table.command(Command(next(ids), HOST, verb), now)
    while len((match := table.match_info()).entries) < actions:
        now += 1
        pending = match.pending
        if isinstance(pending.chance, Race):
            table.command(Command(next(ids), pending.turn, "ready"), now)
            table.command(Command(next(ids), pending.turn, "go"), now := now + 30)
            table.tick(now := now + 10)
            table.tick(now := now + 60)
        for seat in list(pending.prompts)[:1]:
            legal = match.game.legal_actions(match.state, seat)
            action = random.choice([each for each in legal if each.verb not in ("catch", "prefer")])
            table.command(Command(next(ids), *action), now)
