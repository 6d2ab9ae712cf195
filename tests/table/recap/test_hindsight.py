"""What each game tells afterwards, from staged positions."""

from controller.rules.hindsight import Secret
from controller.texts import Wording
from tests.games.finders_creepers import playing
from tests.games.spokjagarna import hunts
from tests.table.recap.endings import moments


def told(game, state, *lines):
    hindsight = game.hindsight(moments(game, state, *lines))
    words = Wording(game.setup.game)
    said = [words.say(each.text) for remarks in hindsight.remarks.values() for each in remarks]
    scores = {each.id: dict(each.scores) for each in hindsight.contests if each.scores}
    return hindsight.secrets, said, scores


HALL = "path start-1 step-1 clue-1 step-2 clue-2 start-2"
RED_WINS = ("red roll", "table rolled 6", "red move clue-1", "red look", "table rolled 6")


def hunt(*lines, tokens=("clue-1.token ghost", "clue-2.token blank")):
    givens = (HALL, *tokens, "red.at start-1", "blue.at start-2", "red.vacuum yes")
    return told(*hunts.staged(*givens), *lines)


def blue_goes_to(space, *then):
    walk = ("blue roll", "table rolled 6", f"blue move {space}")
    return ("red roll", "table rolled 1", "red end-turn", *walk, *then)


def test_who_stood_next_to_the_ghost_and_never_knew():
    secrets, said, scores = hunt(*blue_goes_to("step-2", "blue end-turn"), *RED_WINS)
    assert said == [
        "The ghost was hiding on circle 1 all along.",
        "Blue stands right next to the ghost, and has no idea!",
    ]
    assert scores == {"so-close": {"blue": 1}, "wanderer": {"red": 2, "blue": 2}}
    assert secrets[0] == [Secret("clue-1", "ghost", quarry=True), Secret("clue-2", "blank")]
    assert secrets[len(secrets) - 1][0].met


def test_whoever_has_seen_the_ghost_is_not_said_to_have_no_idea():
    look = blue_goes_to("clue-1", "blue look", "table rolled 3")
    _, said, scores = hunt(*look, *blue_goes_to("step-2", "blue end-turn"), *RED_WINS)
    assert said[1:] == ["Blue has just seen the ghost!"]
    assert scores["poker-face"] == {"blue": 3}


def test_a_low_roll_on_top_of_the_ghost():
    _, said, scores = hunt(*blue_goes_to("clue-1", "blue look", "table rolled 2"), *RED_WINS)
    assert said[1:] == ["Oh no! The ghost is right under Blue's feet."]
    assert scores["cursed-die"] == {"blue": 1}


def test_tokens_that_no_reader_saw_are_shown_as_they_turned_out():
    lines = (*blue_goes_to("clue-2", "blue look", "table rolled 3", "blue saw blank"), *RED_WINS)
    unread = ("clue-1.token unknown", "clue-2.token unknown")
    secrets, said, _ = hunt(*lines, "red saw ghost", tokens=unread)
    assert [secret.thing for secret in secrets[0]] == ["ghost", "blank"]
    assert "Blue saw a false clue." in said


HAG = ("casey.tray spell-book net torch", "attic.monster harper-the-hag")


def test_a_miss_tells_where_the_monster_was():
    for room, remark in [
        ("tower", "So close! Harper the Hag is next door, in the attic."),
        ("kitchen", "Harper the Hag is giggling in the attic."),
    ]:
        staged = playing.staged(*HAG, f"casey.at {room}")
        secrets, said, scores = told(*staged, "casey catch harper-the-hag")
        assert said == [remark]
        assert scores["wrong-room"] == {"casey": 1}
        assert Secret("attic", "harper-the-hag", quarry=True) in secrets[0]


def test_walking_away_from_a_monster_matters_only_with_its_gear():
    _, said, _ = told(*playing.staged(*HAG, "casey.at attic"), "casey move tower")
    assert said == ["Casey walks away from Harper the Hag, with just the right gear!"]
    assert told(*playing.staged(HAG[1], "casey.at attic"), "casey move tower")[1] == []


def test_a_haunted_object_that_stayed_face_down():
    staged = playing.staged("casey.at attic", "attic.stack net haunted")
    secrets, said, scores = told(*staged, "casey move tower")
    assert Secret("attic", "haunted") in secrets[1]
    assert said == ["Phew! A Haunted Object lay face down in the attic, where Casey just stood."]
    assert scores["lucky-feet"] == {"casey": 1}


def test_a_shuffle_that_robs_a_hunter():
    game, state = playing.staged(
        f"{HAG[0]} holy", HAG[1], "casey.at tower", "roll blank shuffle blank", "phase cancel"
    )
    rooms = list(game.ruleset.rooms)
    far = rooms.index("kitchen") - rooms.index("attic")
    order = " ".join(rooms[far:] + rooms[:far])
    secrets, said, _ = told(game, state, "casey pass", f"table shuffle {order}")
    assert said == ["Harper the Hag slips away to the kitchen, just as Casey had the gear!"]
    assert Secret("kitchen", "harper-the-hag", quarry=True) in secrets[2]
