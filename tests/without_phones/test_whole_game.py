"""Finders Creepers from switching on to the winner, by buttons and lights alone."""

import pytest

from controller.rules.catalogue import box, make_setup
from controller.table import replay
from tests.without_phones.family import Family
from tests.without_phones.furniture import LAMPS, Furniture

GAME = "finders-creepers"


@pytest.mark.parametrize(
    ("seats", "seed"), [(("casey", "diego"), 1), (("ruth", "casey", "hayley"), 3)]
)
def test_a_family_plays_to_a_winner(tmp_path, monkeypatch, seats, seed):
    game = box(GAME).open(make_setup(GAME, seats, "no-phones"))
    with Furniture(tmp_path, monkeypatch, GAME, game.board, seed) as table:
        family = Family(table, game, seed)
        family.sit_down()
        family.deal()
        winner = family.play()
        table.wait(20)
        assert {*table.lights().values()} == {family.eyes.colour_of(winner)}
        assert table.lamps() == {*LAMPS}
        opening, entries = table.journal.opening(1), table.journal.entries(1)

    assert opening.setup == game.setup
    assert [entry for entry in entries if entry.kind in ("fault", "refusal")] == []
    *_, (_, last) = replay.replay(*replay.begin(opening), entries)
    assert last.state == family.state
    assert {entry.by for entry in entries} <= {
        "",
        "deal",
        "hand",
        "reader",
        "button",
        "chance",
        "clock",
    }
    assert table.beeps > 0
    # The lights time each look. It is a moment old when the last piece has been let go of.
    assert family.looks
    assert all(26 < seconds <= 30 for seconds in family.looks)
