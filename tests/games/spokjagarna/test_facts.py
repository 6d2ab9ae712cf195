import pytest

from controller.games.spokjagarna import BOX
from controller.rules.errors import BadInput
from tests.games.spokjagarna.hunts import after, staged


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("red.clue book", "Did you mean 'red.clues'"),
        ("green.at agda", "no fact 'green.at'"),
        ("red.at attic", "no space 'attic'"),
        ("red.at agda shed", "takes one space"),
        ("red.clues ghost", "no clue 'ghost'"),
        ("red.vacuum maybe", "no answer 'maybe'"),
        ("red.tripwires many", "takes a number"),
        ("bag 49", "from 0 to 48"),
        ("blocked agda", "no blue symbol 'agda'"),
        ("path start-1 attic", "does not say what kind"),
    ],
)
def test_a_line_that_makes_no_sense_is_named(line, message):
    with pytest.raises(BadInput, match=message):
        staged(line)


def test_an_unknown_fact_is_never_a_pass():
    game, state = staged()
    with pytest.raises(BadInput, match=r"Did you mean 'clue-1\.token'"):
        game.fact(state, "clue-1.tokens")


def test_a_later_line_replaces_an_earlier_one_but_paths_add_up():
    game, state = staged("path start-1 agda", "path agda shed", "red.at agda", "red.at shed")
    assert game.board.links == (("agda", "shed"), ("agda", "start-1"))
    assert game.fact(state, "red.at") == ("shed",)
    again, same = BOX.stage(game.setup, game.givens(state))
    assert (again.board, same) == (game.board, state)


def test_the_middle_of_a_turn_has_no_givens():
    game, state = staged()
    assert game.givens(after(game, state, "red roll", "table rolled 2").state) is None
