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
from tests.table.tables import TableFixture


@pytest.fixture
def fixture():
    fixture = TableFixture().begin("casey", "ruth")
    fixture.do("casey", "move", "cellar")
    return fixture


def scans(fixture):
    return sum((entry.kind, entry.verb) == ("action", "scan") for entry in fixture.entries)


def test_a_repeat_acts_once_across_a_restart(fixture):
    scan = fixture.command("casey", "scan")
    assert [fixture.hand_in(scan), fixture.hand_in(scan)] == [None, None]
    fixture.restart()
    assert fixture.hand_in(scan) is None
    assert scans(fixture) == 1


def test_a_double_tap_acts_once(fixture):
    first, second = fixture.command("casey", "scan"), fixture.command("casey", "scan")
    assert [fixture.hand_in(first), fixture.hand_in(second)] == [None, "late"]
    assert scans(fixture) == 1


def test_a_command_too_old_to_be_remembered_is_late(fixture):
    pause = fixture.command(HOST, "pause")
    fixture.hand_in(pause)
    fixture.do(HOST, "resume")
    for _ in range(REMEMBERED + 2):
        fixture.do(HOST, "handicap", "ruth", "0")
        fixture.hand_in(pause)
        assert fixture.public.hold is None
    assert fixture.hand_in(pause) == "late"


def test_one_players_command_does_not_make_anothers_late(fixture):
    scan = fixture.command("casey", "scan")
    fixture.do("ruth", "prefer", "chips", "skip")
    assert fixture.hand_in(scan) is None


def test_nothing_is_shown_that_the_journal_does_not_hold(fixture):
    before = fixture.public
    fixture.table.drain()
    fixture.journal.full = True
    assert fixture.tap("casey", "end-turn") == "journal"
    output = fixture.table.drain()
    assert (output.notices, output.entries, output.trouble) == ([], [], "The disk is full.")
    assert replace(fixture.public, hold=None) == before
    assert fixture.public.hold.key == "refused.journal"

    fixture.wait(10)
    fixture.press("end-turn")
    assert fixture.tap("casey", "scan") == "journal"
    with pytest.raises(Refused, match="journal"):
        fixture.join("diego")
    assert fixture.table.drain().trouble is None

    fixture.journal.full = False
    fixture.wait(RETRY_SECONDS + 1)
    assert fixture.public == before
    fixture.do("casey", "scan")
    assert scans(fixture) == 1


def test_an_idle_table_neither_wakes_nor_writes(fixture):
    fixture.wait(600)
    writes = fixture.journal.writes
    fixture.table.tick(fixture.now + 3600)
    assert (fixture.table.wake_at(), fixture.journal.writes) == (None, writes)


def test_a_refusal_is_journalled_without_the_words_that_came_with_it(fixture):
    fixture.tap("ruth", "drawn", "holy", "attic")
    fixture.tap("ruth", "'; DROP TABLE games")
    assert [(e.verb, e.args) for e in fixture.entries[-2:]] == [("drawn", ("attic",)), ("?", ())]


@pytest.mark.parametrize(
    ("checkpoint", "words"), [(b'{"format": 99}', "newer"), (b"{", "cannot be read")]
)
def test_a_checkpoint_that_cannot_be_read_is_left_alone(fixture, checkpoint, words):
    fixture.journal.write(JournalWrite(1, None, (), checkpoint))
    with pytest.raises(JournalError, match=words):
        Table(fixture.journal, None, 0)
    assert fixture.journal.stored_checkpoint() == checkpoint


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
    fixture = TableFixture().begin("casey", "ruth")
    for sender, verb, args in commands:
        fixture.tap(sender, verb, *args)
    before = fixture.public
    fixture.restart()
    assert (fixture.public.play, fixture.public.stage) == (before.play, before.stage)
