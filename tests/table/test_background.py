"""The table that the daemon runs, with a disk that answers only when the test says so."""

from random import Random

import pytest

from controller.referee.observation import Observation
from controller.rules.catalogue import default_data
from controller.table.background import BackgroundTable
from controller.table.commands import HOST
from controller.table.core import RETRY_SECONDS, Table, TableOutput
from controller.table.journal_types import JournalError
from tests.table.tables import TableFixture


class SlowDisk(TableFixture):
    """Drains after each input, as the daemon does, and keeps all that was shown in `shown`."""

    def __init__(self, played):
        self.__dict__ = dict(played.__dict__)
        self.table = BackgroundTable(
            self.journal, Random(5), self.now, game=None, data=default_data
        )
        self.table.sense(Observation({}, frozenset()), self.now)
        self.writing, self.shown, self.syncs = (), [], 0
        self.follow()
        self.sync_all()
        self.shown, self.syncs = [], 0

    def follow(self):
        if (output := self.table.drain()) != TableOutput():
            self.shown.append(output)
        self.views()
        self.writing = self.writing or self.table.take_writes()

    def views(self):
        seats = [self.seat(player.seat) for player in self.public.players]
        table = self.table
        return self.public, self.host, seats, table.stage, table.edition, table.match_info()

    def send(self, sender, verb, *args):
        self.table.command(self.command(sender, verb, *args), self.now)
        self.follow()

    def push(self, button):
        self.table.press(button, self.now)
        self.follow()

    def wait(self, seconds):
        super().wait(seconds)
        self.follow()

    def sync(self):
        writes, self.writing = self.writing, ()
        for write in writes:
            self.journal.write(write)
        self.syncs += 1
        self.table.written(self.now)
        self.follow()
        self.wait(0)

    def sync_all(self):
        while self.writing:
            self.sync()

    def fail(self):
        self.writing = ()
        self.table.write_failed(JournalError("The disk is full."), self.now)
        self.follow()

    @property
    def reasons(self):
        return [reply.reason for output in self.shown for _, reply in output.replies]

    def verbs(self, kind="action"):
        return [entry.verb for entry in self.entries if entry.kind == kind]


def without_refusals(entries):
    """A refusal changes nothing, so it is shown before it is stored."""
    return [entry for entry in entries if entry.kind != "refusal"]


@pytest.fixture
def disk():
    return SlowDisk(TableFixture("spokjagarna").stage("red", "blue", "green"))


@pytest.mark.parametrize(
    "tap", [("red", "roll"), (HOST, "pause"), (HOST, "abandon")], ids=lambda tap: tap[1]
)
def test_nothing_of_a_change_shows_until_it_is_stored(disk, tap):
    before = disk.views()
    disk.send(*tap)
    disk.wait(30)
    assert (disk.views(), disk.shown) == (before, [])
    disk.sync()
    assert disk.views() != before
    assert disk.reasons == [None]


def test_another_game_s_board_is_not_shown_until_the_choice_is_stored():
    disk = SlowDisk(TableFixture())
    board = disk.table.board
    disk.send(HOST, "game", "spokjagarna")
    assert (disk.table.game_id, disk.table.board) == ("finders-creepers", board)
    disk.sync()
    assert disk.table.game_id == "spokjagarna"


def test_refusals_wait_for_no_sync_and_are_stored_together(disk):
    for _ in range(12):
        disk.send("blue", "roll")
    assert len(disk.reasons) == 12
    assert all(disk.reasons)
    disk.sync_all()
    assert (disk.verbs("refusal"), disk.syncs) == (["roll"] * 12, 2)


def test_a_refused_press_waits_for_no_sync(disk):
    disk.wait(1)
    disk.push("scan")
    assert [notice.event.cue for output in disk.shown for notice in output.notices] == ["fault"]


def test_an_action_is_not_let_through_by_the_sync_of_a_refusal_before_it(disk):
    disk.send("blue", "roll")
    before = disk.views()
    disk.send("red", "roll")
    disk.sync()
    assert (disk.views(), len(disk.reasons)) == (before, 1)
    disk.sync()
    assert disk.reasons[1:] == [None]


def test_taps_during_a_sync_are_taken_in_order_after_it_is_shown_and_share_the_next():
    disk = SlowDisk(TableFixture("spokjagarna"))
    for seat in ("red", "blue", "green"):
        disk.send(HOST, "add", seat, "shared")
    disk.sync()
    assert [player.seat for player in disk.public.players] == ["red"]
    disk.sync_all()
    assert [player.seat for player in disk.public.players] == ["red", "blue", "green"]
    assert disk.syncs == 2


@pytest.mark.parametrize("second", ["end-turn", "scan"])
@pytest.mark.parametrize("stall", [0.3, 2, 30])
def test_presses_during_a_sync_do_not_play_the_next_turn(stall, second):
    disk = SlowDisk(TableFixture(seed=5).stage("casey", "ruth", "diego", ruth_at="cellar"))
    disk.wait(1)
    disk.push("end-turn")
    for _ in range(3):
        disk.wait(stall / 3)
        disk.push(second)
    disk.sync_all()
    disk.wait(5)
    disk.sync_all()
    assert disk.public.turn == "ruth"
    assert not [e for e in disk.entries if e.kind == "action" and e.seat == "ruth"]
    disk.push(second)
    disk.sync_all()
    assert [e.verb for e in disk.entries if e.seat == "ruth"][-1] == second


def test_a_failed_write_shows_nothing_of_its_change_and_play_goes_on_after_a_retry(disk):
    before = disk.public.play
    disk.send("red", "roll")
    disk.fail()
    assert (disk.public.play, disk.reasons) == (before, ["journal"])
    assert disk.seat("red").reply.reason == "journal"
    assert not any(output.entries or output.notices for output in disk.shown)
    disk.wait(RETRY_SECONDS)
    assert disk.public.hold
    disk.fail()
    assert [output.trouble for output in disk.shown] == ["The disk is full.", None]
    disk.wait(RETRY_SECONDS)
    disk.sync()
    assert not disk.public.hold
    disk.send("red", "roll")
    disk.sync_all()
    assert disk.verbs().count("roll") == 1


def test_a_change_that_is_queued_behind_a_failed_write_is_taken_back_too(disk):
    before = disk.public.play
    disk.send("blue", "roll")
    disk.send("red", "roll")
    disk.fail()
    disk.wait(RETRY_SECONDS)
    disk.sync_all()
    assert (disk.public.play, disk.reasons[-1], disk.entries) == (before, "journal", [])


@pytest.mark.parametrize(
    ("game", "seats"), [("finders-creepers", ("casey", "ruth")), ("spokjagarna", ("red", "blue"))]
)
def test_on_a_slow_and_failing_disk_bots_play_on_and_all_that_is_shown_is_stored(game, seats):
    played, random = TableFixture(game), Random(1)
    for seat in seats:
        played.do(HOST, "add", seat, "bot", "2")
    played.do(HOST, "start")
    played.do(HOST, "confirm")
    disk = SlowDisk(played)
    before = disk.entries
    for _ in range(400):
        disk.wait(random.uniform(0, 2))
        if disk.writing and random.random() < 0.7:
            disk.fail() if random.random() < 0.1 else disk.sync()
        elif not disk.writing:
            # With no readers, a person names the pieces that the bots turn over.
            disk.push(random.choice(["next", "confirm"]))
        shown = [entry for output in disk.shown for entry in output.entries]
        assert without_refusals(before + shown) == without_refusals(disk.entries)
        stored = Table(disk.journal, Random(), disk.now).public(disk.now)
        assert disk.public.play == stored.play
    assert len(disk.verbs()) > 50
