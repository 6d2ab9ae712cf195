"""Keeps simulated games in a data folder's journal, for `hauntable replay`."""

import msgspec
from msgspec.structs import replace

from controller.rules.errors import BadInput
from controller.simulation.series import PlayedGame
from controller.table.journal_types import Journal, JournalWrite
from controller.table.lobby import Lobby
from controller.table.persistence import read_checkpoint
from controller.table.session import CHECKPOINT_FORMAT, Checkpoint


class Archive:
    def __init__(self, journal: Journal, game: str) -> None:
        self._journal = journal
        written = journal.checkpoint()
        self._checkpoint = (
            read_checkpoint(written) if written else Checkpoint(CHECKPOINT_FORMAT, Lobby.of(game))
        )
        if self._checkpoint.match:
            raise BadInput("That data folder holds a table's own game. Give another --data-dir.")

    def keep(self, played: PlayedGame) -> None:
        number = self._journal.last_game() + 1
        checkpoint = msgspec.json.encode(replace(self._checkpoint, game_number=number))
        self._journal.write(JournalWrite(number, played.opening, played.entries, checkpoint))
