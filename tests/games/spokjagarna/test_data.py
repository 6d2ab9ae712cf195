import json
import re

import pytest

from controller.games.spokjagarna import BOX
from controller.rules.errors import BadInput
from controller.texts import LANGUAGES, catalogue
from tests.games.spokjagarna.hunts import EVERY_EFFECT, files, open_game


def test_the_default_map_is_whole_with_every_blue_symbol_blocked():
    assert BOX.check(files()) == []
    house_map = open_game().ruleset.house_map
    counts = [len(house_map.of_kind(kind)) for kind in ("clue", "start", "help", "blue")]
    assert counts == [24, 6, 6, 6]


def test_readers_lie_under_circles_triangles_starts_agda_and_the_shed():
    tables = open_game().board.tables
    assert (len(tables["full"]), tables["none"]) == (24 + 6 + 6 + 2, ())


def test_a_map_that_tripwires_can_cut_is_warned_of():
    data = files()
    data["map"]["spaces"]["step-99"] = {"x": 0.5, "y": 0.5}
    data["map"]["paths"].append(["blue-1", "step-99"])
    (warning,) = BOX.check(data)
    assert "cut step-99 off" in warning


SPOT = {"x": 0.5, "y": 0.5}


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("map format", 2, r"map.toml: .*\$.format"),
        ("map colour", "red", "map.toml: .*unknown field `colour`"),
        ("map spaces agda x", 1.5, "map.toml: .*<= 1.0"),
        ("map spaces attic", SPOT, "'attic' does not say what kind"),
        ("map spaces step-99", SPOT, "no way leads from Agda to step-99"),
        ("map paths", [["agda", "sheed"]], "no space 'sheed'. Did you mean 'shed'"),
        ("map paths", [["agda", "shed"]], "and 70 more"),
        ("map", {"format": 1, "spaces": {"agda": SPOT}, "paths": []}, "there is no 'start'"),
        ("clues tokens knive", 1, "clues.toml: tokens: .*Did you mean 'knife'"),
        ("clues tokens ghost", 0, "no ghost"),
        ("clues tokens knife", 7, "there are 25 tokens, but map.toml has 24"),
        ("clues die", ["ghost"], "clues.toml: die: There is no clue 'ghost'"),
        ("clues tokens", {"ghost": 1, "blank": 23}, "nobody can win"),
        ("help tokens boo effect", "fly", "help.toml: .*'fly'"),
        ("help tokens boo effect", "swap", "tokens.boo: there is nothing to read out"),
        ("help tokens boo steps", 2, "give `steps` for the effect 'move'"),
        ("help tokens knife", {"count": 1, "effect": "none"}, "already means something"),
        ("help tokens A/#", {"count": 1, "effect": "none"}, "use a short id"),
        ("maps", {}, "no data file 'maps'. Did you mean 'map'"),
    ],
)
def test_data_that_cannot_be_played_is_named(path, value, message):
    data = holder = files()
    *outer, key = path.split()
    for each in outer:
        holder = holder[each]
    holder[key] = value
    with pytest.raises(BadInput, match=message):
        BOX.check(data)


def test_an_owners_names_and_texts_reach_the_board():
    data = files() | {"help": EVERY_EFFECT}
    data["map"]["spaces"]["clue-1"]["name"] = "the well"
    names = open_game(data=data).board.names
    assert (names["clue-1"], names["tea"]) == ("the well", "Stay for tea.")


def test_both_catalogues_have_the_same_keys_and_blanks():
    def blanks(language):
        texts = json.loads((BOX.folder / f"texts.{language}.json").read_text(encoding="utf-8"))
        return {key: set(re.findall(r"\{(\w+)", text)) for key, text in texts.items()}

    assert blanks("en") == blanks("sv")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_place_and_piece_has_its_words(language):
    board = open_game().board
    keys = {f"name.{place.id}" for place in board.places if not place.seat}
    keys |= {f"name.{kind}" for kind in board.pieces}
    assert keys - catalogue(BOX.id, language).keys() == set()
