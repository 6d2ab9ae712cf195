"""A command acts once, in its time, and only after it is in the journal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from controller.rules.errors import Refused
from controller.table.commands import HOST
from controller.table.core import RETRY_SECONDS, Table
from controller.table.dedupe import REMEMBERED
from controller.table.journal_types import JournalError, JournalWrite
from tests.table.tables import Sitting


@pytest.fixture
def sitting():
    sitting = Sitting().begin("casey", "ruth")
    sitting.do("casey", "move", "cellar")
    return sitting


def scans(sitting):
    return sum((entry.kind, entry.verb) == ("action", "scan") for entry in sitting.entries)


def test_a_repeat_acts_once_across_a_restart(sitting):
    scan = sitting.command("casey", "scan")
    assert [sitting.hand_in(scan), sitting.hand_in(scan)] == [None, None]
    sitting.restart()
    assert sitting.hand_in(scan) is None
    assert scans(sitting) == 1


def test_a_double_tap_acts_once(sitting):
    first, second = sitting.command("casey", "scan"), sitting.command("casey", "scan")
    assert [sitting.hand_in(first), sitting.hand_in(second)] == [None, "late"]
    assert scans(sitting) == 1


def test_a_command_too_old_to_be_remembered_is_late(sitting):
    pause = sitting.command(HOST, "pause")
    sitting.hand_in(pause)
    sitting.do(HOST, "resume")
    for _ in range(REMEMBERED + 2):
        sitting.do(HOST, "handicap", "ruth", "0")
        sitting.hand_in(pause)
        assert sitting.public.hold is None
    assert sitting.hand_in(pause) == "late"


def test_one_players_command_does_not_make_anothers_late(sitting):
    scan = sitting.command("casey", "scan")
    sitting.do("ruth", "prefer", "chips", "skip")
    assert sitting.hand_in(scan) is None


def test_nothing_is_shown_that_the_journal_does_not_hold(sitting):
    before = sitting.public
    sitting.table.drain()
    sitting.journal.full = True
    assert sitting.tap("casey", "end-turn") == "journal"
    output = sitting.table.drain()
    assert (output.notices, output.entries, output.trouble) == ([], [], "The disk is full.")
    assert replace(sitting.public, hold=None) == before
    assert sitting.public.hold.key == "refused.journal"

    sitting.wait(10)
    sitting.press("end-turn")
    assert sitting.tap("casey", "scan") == "journal"
    with pytest.raises(Refused, match="journal"):
        sitting.join("diego")
    assert sitting.table.drain().trouble is None

    sitting.journal.full = False
    sitting.wait(RETRY_SECONDS + 1)
    assert sitting.public == before
    sitting.do("casey", "scan")
    assert scans(sitting) == 1


def test_an_idle_table_neither_wakes_nor_writes(sitting):
    sitting.wait(600)
    writes = sitting.journal.writes
    sitting.table.tick(sitting.now + 3600)
    assert (sitting.table.wake_at(), sitting.journal.writes) == (None, writes)


def test_a_refusal_is_journalled_without_the_words_that_came_with_it(sitting):
    sitting.tap("ruth", "drawn", "holy", "attic")
    sitting.tap("ruth", "'; DROP TABLE games")
    assert [(e.verb, e.args) for e in sitting.entries[-2:]] == [("drawn", ("attic",)), ("?", ())]


@pytest.mark.parametrize(
    ("checkpoint", "words"), [(b'{"format": 2}', "newer"), (b"{", "cannot be read")]
)
def test_a_checkpoint_that_cannot_be_read_is_left_alone(sitting, checkpoint, words):
    sitting.journal.write(JournalWrite(1, None, (), checkpoint))
    with pytest.raises(JournalError, match=words):
        Table(sitting.journal, None, 0)
    assert sitting.journal.checkpoint() == checkpoint


VERBS = """move search collect catch scan expel run gear end-turn drawn take confirm still-there
    take-back ready seen go blast act correct undo lose pause resume pack continue bot rule deal"""
WORDS = ["casey", "ruth", "host", "", "cellar", "top", "net", "1", "²", "move", "act", "ready"]


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["casey", "ruth", HOST]),
            st.sampled_from(VERBS.split()),
            st.lists(st.sampled_from(WORDS), max_size=3),
        ),
        max_size=25,
    )
)
def test_whatever_is_commanded_a_restart_finds_the_same_game(commands):
    sitting = Sitting().begin("casey", "ruth")
    for sender, verb, args in commands:
        sitting.tap(sender, verb, *args)
    before = sitting.public
    sitting.restart()
    assert (sitting.public.play, sitting.public.stage) == (before.play, before.stage)
