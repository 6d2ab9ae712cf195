import pytest

from controller.referee.observation import Observation, Piece
from controller.table.commands import HOST
from tests.table.tables import TableFixture


@pytest.fixture
def fixture():
    fixture = TableFixture().begin("casey", "ruth")
    fixture.table.sense(Observation({Piece("casey"): "gate"}, frozenset({"gate"})), fixture.now)
    fixture.do(HOST, "bot", "casey", "3")
    return fixture


def test_a_bot_takes_over_and_waits_for_a_hand_to_move_its_piece(fixture):
    fixture.wait(600)
    moved = [notice.event for notice in fixture.public.notices if notice.event.cue == "move"]
    assert len(moved) == 1
    assert (fixture.public.guidance.state, fixture.public.guidance.piece) == ("chore", "casey")
    fixture.table.sense(Observation({}, frozenset({"gate"})), fixture.now)
    fixture.wait(600)
    assert any(entry.by == "bot" for entry in fixture.entries)


def test_a_bot_never_says_what_a_tile_shows(fixture):
    fixture.table.sense(Observation({}, frozenset()), fixture.now)
    fixture.wait(600)
    assert [asked.kind for asked in fixture.public.asked] in (["flip"], ["draw"])
    fixture.press("next", "confirm")
    assert fixture.entries[-1].by == "button"


def test_the_tables_buttons_do_not_end_a_bots_turn(fixture):
    fixture.press("end-turn")
    assert fixture.public.turn_number == 1
