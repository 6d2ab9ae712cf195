from itertools import islice

import pytest

from controller.rules.game import Setup
from controller.storage.journal import FILE_NAME, SqliteJournal
from controller.table.journal_types import Entry, GameOpening, JournalWrite
from tests.tools.doctor.emulated_table import GAME


def picture(workshop, after=1):
    *_, last = islice(workshop.examine().pictures(), after)
    return last


def journal_a_game(folder, *entries):
    with SqliteJournal.open(folder) as journal:
        setup = Setup(GAME, "standard", ("casey", "ruth"), {}, {})
        journal.write(JournalWrite(1, GameOpening(setup), entries, b"{}"))


def test_shows_tags_misses_and_crosstalk(workshop):
    workshop.antennas[0].put("E004010800000001")
    workshop.antennas[0].miss_rate = 0.1
    workshop.antennas[0].beside(workshop.antennas[1], crosstalk=0.6)
    workshop.chips[2].fail("unplugged")
    attic, _, spare = picture(workshop, after=16).rows
    assert attic.tags == "E004010800000001, net#3"
    assert 3 <= int(attic.misses.removesuffix("%")) <= 20
    assert attic.crosstalk == ["board:1"]
    assert spare.tags == "no answer"


@pytest.mark.parametrize("journal", ["unfinished", "unreadable"])
def test_names_neither_piece_nor_uid_while_a_game_may_be_on(workshop, net, journal):
    if journal == "unfinished":
        journal_a_game(workshop.data)
    else:
        (workshop.data / FILE_NAME).write_bytes(b"not a journal" * 100)
    shown = picture(workshop)
    assert shown.rows[0].tags == "1"
    assert net not in repr(shown)
    assert "net" not in repr(shown)


def test_names_pieces_again_once_the_game_is_over(workshop):
    journal_a_game(workshop.data, Entry("end", 9, seat="casey", verb="won"))
    assert picture(workshop).rows[0].tags == "net#3"


def test_says_why_a_bridge_is_out(workshop):
    workshop.plugged_in = False
    assert picture(workshop).notes == ["The bridge board is out. No Pico is on USB. Plug it in."]
