import pytest

from controller.referee.observation import Observation, Piece
from controller.table.commands import HOST
from tests.table.tables import Sitting


@pytest.fixture
def sitting():
    sitting = Sitting().begin("casey", "ruth")
    sitting.table.sense(Observation({Piece("casey"): "gate"}, frozenset({"gate"})), sitting.now)
    sitting.do(HOST, "bot", "casey", "3")
    return sitting


def test_a_bot_takes_over_and_waits_for_a_hand_to_move_its_piece(sitting):
    sitting.wait(600)
    moved = [notice.event for notice in sitting.public.notices if notice.event.cue == "move"]
    assert len(moved) == 1
    assert (sitting.public.guidance.state, sitting.public.guidance.piece) == ("chore", "casey")
    sitting.table.sense(Observation({}, frozenset({"gate"})), sitting.now)
    sitting.wait(600)
    assert any(entry.by == "bot" for entry in sitting.entries)


def test_a_bot_never_says_what_a_tile_shows(sitting):
    sitting.table.sense(Observation({}, frozenset()), sitting.now)
    sitting.wait(600)
    assert [asked.kind for asked in sitting.public.asked] in (["flip"], ["draw"])
    sitting.press("next", "confirm")
    assert sitting.entries[-1].by == "button"


def test_the_tables_buttons_do_not_end_a_bots_turn(sitting):
    sitting.press("end-turn")
    assert sitting.public.turn_number == 1
