from random import Random

import pytest

from controller.games.spokjagarna.data import TOKENS
from controller.rules.errors import Refused
from controller.rules.pieces import Dealt, Difference, Shift
from controller.rules.play import TABLE, Action, Weight
from controller.texts import Wording
from tests.games.spokjagarna.hunts import after, open_game, staged

GAME = open_game()
PLACES = frozenset(place.id for place in GAME.board.places)
TOKENS_LAID = {p: kinds for p, kinds in GAME.deal(Random(1)).items() if p.startswith("clue")}
RIGHT = TOKENS_LAID | {"start-2": ("red", "blue")}


def begin(lying, blind=frozenset(), vouched=False):
    action = GAME.check_deal(GAME.start(), Dealt(lying, blind, vouched))
    return GAME.apply(GAME.start(), action).state


def test_a_right_deal_begins_play_and_starts_may_be_shared():
    state = begin(RIGHT)
    assert GAME.pending(GAME.start()).dealing
    assert GAME.pending(state)[:3] == ("red", 1, "play")
    assert GAME.fact(state, "red.at") == GAME.fact(state, "blue.at") == ("start-2",)
    assert GAME.fact(state, "clue-7.token") == RIGHT["clue-7"]


@pytest.mark.parametrize(
    ("change", "reason", "places"),
    [
        ({"clue-3": ()}, "deal-unread", ("clue-3",)),
        ({"clue-3": ("ghost", "knife")}, "deal-crowded", ("clue-3",)),
        ({"shed": ("ghost",)}, "deal-stray", ("shed",)),
        ({"clue-3": ("ghost",), "clue-4": ("ghost",)}, "deal-mix", ()),
        ({"start-2": ("red",)}, "deal-unread", GAME.ruleset.house_map.starts),
        ({"start-2": ("red",), "agda": ("blue",)}, "deal-start", GAME.ruleset.house_map.starts),
    ],
)
def test_a_wrong_deal_says_what_to_mend_and_names_no_token(change, reason, places):
    with pytest.raises(Refused) as refusal:
        begin(RIGHT | change)
    assert (refusal.value.reason, refusal.value.places) == (reason, places)
    sentence = Wording("spokjagarna").say(refusal.value.text).lower()
    assert not [kind for kind in TOKENS if kind in sentence]


def test_a_table_with_no_readers_takes_a_players_word_and_asks_for_the_starts():
    with pytest.raises(Refused, match="deal-unread"):
        begin({}, PLACES)
    state = begin({}, PLACES, vouched=True)
    assert list(GAME.pending(state).prompts) == ["red", "blue"]
    with pytest.raises(Refused, match="deal-start"):
        after(GAME, state, "red start-at agda")
    state = after(GAME, state, "blue start-at start-4", "red start-at start-1").state
    assert list(GAME.pending(state).prompts) == ["red"]
    assert GAME.fact(state, "clue-1.token") == ("unknown",)


def test_a_figurine_that_is_read_late_picks_its_start():
    state = begin(TOKENS_LAID | {"start-1": ("red",)}, vouched=True)
    (reading,) = GAME.explain(state, Difference((Shift(0, "blue", None, "start-3"),), frozenset()))
    assert reading.actions == (Action("blue", "start-at", ("start-3",)),)


@pytest.mark.parametrize(
    "args", [(), ("ghost",) * 24 + ("start-1",) * 2, ("unknown",) * 25 + ("agda",)]
)
def test_a_malformed_deal_is_refused(args):
    with pytest.raises(Refused, match="deal-mix"):
        GAME.apply(GAME.start(), Action(TABLE, "deal", args))


@pytest.mark.parametrize("source", [None, "red.board"])
def test_a_token_that_is_read_late_is_learned_in_silence(source):
    game, state = staged("clue-1.token unknown")
    difference = Difference((Shift(0, "knife", source, "clue-1"),), frozenset({"red.board"}))
    ((learn,),) = [reading.actions for reading in game.explain(state, difference)]
    step = game.apply(state, learn)
    assert (game.weight(learn), step.events) == (Weight.ASIDE, ())
    assert game.fact(step.state, "clue-1.token") == ("knife",)
    with pytest.raises(Refused):
        game.apply(step.state, learn)


def test_a_reader_outranks_a_players_word():
    game, state = staged("red.at clue-1", "clue-1.token unknown")
    lines = ("red look", "table rolled 3", "table learn clue-1 blank", "red saw mirror")
    assert game.fact(after(game, state, *lines).state, "red.clues") == ()


def test_a_clue_of_which_all_lie_face_up_cannot_be_entered():
    game, state = staged("red.at clue-1", "clue-1.token unknown", "blue.clues mirror")
    with pytest.raises(Refused, match="not-here"):
        after(game, state, "red look", "table rolled 3", "red saw mirror")
