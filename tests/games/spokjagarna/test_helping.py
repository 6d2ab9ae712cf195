"""The effects that only an owner's tokens have. The stock tokens have stories."""

import pytest

from controller.rules.errors import Refused
from controller.texts import Wording
from tests.games.spokjagarna.hunts import EVERY_EFFECT, after, staged


def draw(kind, *lines):
    game, state = staged(
        "path start-1 help-1 step-1 clue-1 step-2", "clue-1.token book", data={"help": EVERY_EFFECT}
    )
    landing = ("red roll", "table rolled 1", "red move help-1", "red help", f"table drawn {kind}")
    return game, after(game, state, *landing, *lines)


def test_extra_steps_are_a_move_with_a_landing():
    game, step = draw("hurry", "red move clue-1", "red look", "table rolled 3")
    assert game.fact(step.state, "red.clues") == ("book",)
    with pytest.raises(Refused, match="too-far"):
        draw("hurry", "red move step-2")


def test_a_missed_turn_is_missed_once():
    passing = ("blue roll", "table rolled 1", "blue end-turn")
    game, step = draw("tea", "red end-turn", *passing)
    assert game.fact(step.state, "turn") == ("blue",)
    assert game.fact(after(game, step.state, *passing).state, "turn") == ("red",)


def test_an_owners_token_is_read_out_and_left_to_the_host():
    game, step = draw("sing")
    read_out, reminder = step.events[-2:]
    said = Wording("spokjagarna", names=game.board.names).say(read_out.text)
    assert (said, reminder.cue) == ("Red calls for help: “Sing a song.”", "remind")


def test_boo_has_a_cue_of_its_own():
    assert draw("boo")[1].events[-1].cue == "boo"


def test_a_jump_to_a_space_that_a_story_lacks_goes_nowhere():
    game, step = draw("to-shed")
    assert game.fact(step.state, "red.at") == ("help-1",)


def test_a_tripwire_closes_the_steps_that_help_gave_before_the_roll():
    lines = ("path start-1 help-1 step-1 step-2 blue-1", "red.at help-1", "red.swapped yes")
    game, state = staged(*lines, "red.tripwires 1", data={"help": EVERY_EFFECT})
    moved = after(game, state, "red help", "table drawn hurry", "red move step-1").state
    assert game.view(moved, "red").reach
    laid = after(game, moved, "red tripwire blue-1").state
    assert game.view(laid, "red").reach == ()
    assert game.fact(after(game, laid, "red roll", "table rolled 2").state, "pips") == ("2",)
