"""The short and the long field: what they read, what calibration makes of them, and play."""

import pytest

from controller.simulation.field import Coils, Footprint, calibrate
from controller.simulation.series import Series, play_one


def room(name, x, is_read=True):
    return Footprint(name, (x, 0), (112, 112), False, is_read)


@pytest.mark.parametrize(("field", "reach"), [("short", 25), ("long", 150)])
def test_a_lone_tag_is_read_as_far_as_the_field_reaches_and_a_stacked_one_less_far(field, reach):
    coils = Coils(field, [room("a", 0)])
    assert coils.margins((reach - 1, 0))["a"] > 0 > coils.margins((reach + 1, 0))["a"]
    assert coils.margins((reach - 1, 0), level=3, stack=4)["a"] < 0


@pytest.mark.parametrize(
    ("other", "gain", "overheard", "unusable"),
    [
        (room("b", 300), 0, [], set()),
        (room("b", 190), 2, [], set()),
        (room("b", 134), 1, ["b"], set()),
        (room("b", 100), 1, ["b"], {"a", "b"}),
        (room("b", 134, is_read=False), 1, [""], {"a"}),
    ],
)
def test_calibration_measures_the_long_field(other, gain, overheard, unusable):
    survey = calibrate("long", (room("a", 0), other))
    assert (survey.gain("a"), survey.overheard("a")) == (gain, overheard)
    assert survey.unusable() == unusable


@pytest.mark.parametrize(
    ("game", "field", "hands"),
    [
        ("finders-creepers", "short", "tidy"),
        ("finders-creepers", "long", "tidy"),
        ("spokjagarna", "short", "family"),
    ],
)
def test_a_whole_game(game, field, hands):
    played = play_one(Series(game, 2, hands=hands, field=field), 0)
    assert played.score.failure is None, played.score.story
    assert played.score.finished
    assert played.slides or game == "spokjagarna"
