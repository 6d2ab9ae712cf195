from itertools import islice

import pytest

from controller.rules.game import Setup
from controller.storage.journal import FILE_NAME, SqliteJournal
from controller.table.journal_types import Entry, GameOpening, JournalWrite
from tests.tools.doctor.emulated_table import GAME


def view(bridge, after=1):
    *_, last = islice(bridge.examine().live_views(), after)
    return last


def journal_a_game(folder, *entries):
    with SqliteJournal.open(folder) as journal:
        setup = Setup(GAME, "standard", ("casey", "ruth"), {}, {})
        journal.write(JournalWrite(1, GameOpening(setup), entries, b"{}"))


def test_shows_tags_misses_and_crosstalk(bridge):
    bridge.antennas[0].put("E004010800000001")
    bridge.antennas[0].miss_rate = 0.1
    bridge.antennas[0].beside(bridge.antennas[1], crosstalk=0.6)
    bridge.chips[2].fail("unplugged")
    attic, _, spare = view(bridge, after=16).rows
    assert attic.tags == "E004010800000001, net#3"
    assert 3 <= int(attic.misses.removesuffix("%")) <= 20
    assert attic.crosstalk == ["board:1"]
    assert spare.tags == "no answer"


@pytest.mark.parametrize("journal", ["unfinished", "unreadable"])
def test_names_neither_piece_nor_uid_while_a_game_may_be_on(bridge, net, journal):
    if journal == "unfinished":
        journal_a_game(bridge.data)
    else:
        (bridge.data / FILE_NAME).write_bytes(b"not a journal" * 100)
    shown = view(bridge)
    assert shown.rows[0].tags == "1"
    assert net not in repr(shown)
    assert "net" not in repr(shown)


def test_names_pieces_again_once_the_game_is_over(bridge):
    journal_a_game(bridge.data, Entry("end", 9, seat="casey", verb="won"))
    assert view(bridge).rows[0].tags == "net#3"


def test_says_why_a_bridge_is_out(bridge):
    bridge.plugged_in = False
    assert view(bridge).notes == ["The bridge board is out. No Pico is on USB. Plug it in."]
