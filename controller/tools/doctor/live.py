"""The live view: each antenna's tags, miss rate and crosstalk."""

import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from controller.referee.observation import Piece
from controller.rules.errors import HauntableError
from controller.storage.journal import FILE_NAME, SqliteJournal
from controller.storage.raw_events import read_raw
from controller.tools.doctor.bridge_probe import BridgeProbe
from controller.tools.doctor.crosstalk import Crosstalk
from controller.tools.doctor.readers import miss_rate
from firmware_bridge.events import Offline, Stats

REFRESH_SECONDS = 0.5
_RATE_OVER_REFRESHES = 20
_SECRECY = "A game may be going on, so tags are counted and not named."


class AntennaRow(NamedTuple):
    antenna: str
    tags: str
    misses: str
    crosstalk: Sequence[str]


class LiveView(NamedTuple):
    rows: Sequence[AntennaRow]
    notes: Sequence[str]


def game_is_unfinished(folder: Path) -> bool:
    """Also true when the journal cannot be read, so that a doubt never shows a secret."""
    try:
        (folder / FILE_NAME).stat()
        with SqliteJournal.read_only(folder) as journal:
            return any(game.ended is None for game in journal.games()[-1:])
    except FileNotFoundError:
        return False
    except (HauntableError, OSError):
        return True


def _describe(uids: frozenset[str] | None, pieces: Mapping[str, Piece] | None) -> str:
    """With no `pieces`, only a count: even a UID would let a player follow a face-down tile."""
    if uids is None:
        return "no answer"
    if pieces is None:
        return str(len(uids))
    return ", ".join(sorted(str(pieces.get(uid, uid)) for uid in uids)) or "-"


def watch_bridges(probe: BridgeProbe, pieces: Mapping[str, Piece] | None) -> Iterator[LiveView]:
    """Tags are named after their `pieces`, unless those must stay secret."""
    secrecy = [_SECRECY] if pieces is None else []
    probe.meet()
    recent: deque[dict[str, Stats]] = deque(maxlen=_RATE_OVER_REFRESHES)
    while True:
        recent.append(probe.count())
        rows = [
            AntennaRow(
                antenna,
                _describe(probe.reads.get(antenna), pieces),
                miss_rate(_total(antenna, recent)),
                probe.crosstalk.partners(antenna, probe.now()),
            )
            for antenna in probe.hub.antennas
        ]
        out = (each for each in probe.status.values() if isinstance(each, Offline))
        notes = [f"The bridge {each.bridge} is out. {each.reason}" for each in out]
        yield LiveView(rows, notes + secrecy)
        probe.wait(REFRESH_SECONDS)


def _total(antenna: str, counts: Sequence[Mapping[str, Stats]]) -> Stats:
    own = [count[antenna] for count in counts if antenna in count]
    return Stats(antenna, sum(s.reads for s in own), sum(s.misses for s in own), 0, 0)


def watch_daemon(folder: Path, antennas: Sequence[str]) -> Iterator[LiveView]:
    """What a running daemon last wrote down of its readers. It keeps no miss rates."""
    notes = [
        "This is the running daemon's record. Stop the daemon to see miss rates too.",
        _SECRECY,
    ]
    while True:
        now = time.time()
        reads: dict[str, frozenset[str] | None] = {}
        crosstalk = Crosstalk()
        for event in read_raw(folder):
            reads[event.antenna] = None if event.tags is None else frozenset(event.tags)
            crosstalk.report(event.antenna, event.tags, event.time)
        rows = [
            AntennaRow(
                antenna, _describe(reads.get(antenna), None), "-", crosstalk.partners(antenna, now)
            )
            for antenna in antennas or sorted(reads)
        ]
        yield LiveView(rows, notes)
        time.sleep(2 * REFRESH_SECONDS)
