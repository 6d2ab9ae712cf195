import json
import re
import tomllib
from pathlib import Path

import pytest

from controller.games.finders_creepers import BOX
from controller.games.finders_creepers.verbs import SEAT_VERBS
from controller.rules.errors import BadInput
from controller.texts import catalogue
from tests.games.finders_creepers.playing import open_game, own_data, staged, wander

SAMPLES = Path(__file__).parents[2] / "samples" / "finders-creepers-1"
GRAVEYARD_LINKS = (["library", "graveyard"], ["graveyard", "cellar"])


def test_the_defaults_need_no_warning():
    assert BOX.check(own_data()) == []


def test_files_of_format_1_still_open_and_play():
    data = {file.stem: tomllib.loads(file.read_text("utf-8")) for file in SAMPLES.glob("*.toml")}
    assert len(BOX.check(data)) == 3
    for variant in BOX.variants:
        game = open_game(variant=variant, data=data)
        assert game.board.names["shed"] == "Vedboden"
        assert max(step.state.turn_number for step in wander(game, 1, 300)) > 5


def test_more_monsters_than_rooms_is_a_warning():
    data = own_data()
    data["monsters"]["monsters"].append({"id": "troll", "gear": ["net", "net", "torch"]})
    assert BOX.check(data) == ["monsters.toml: only 12 of the 13 monsters are in each game."]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("map.format", 2, "map.toml: .*`format`"),
        ("map.doors", [], "map.toml: .*unknown field `doors`"),
        ("map.rooms.0.x", 3, r"map.toml: .*`rooms\[0\].x`"),
        ("map.rooms.0.id", "The Attic", r"lower-case letters.*`rooms\[0\].id`"),
        ("map.rooms.0.id", "tower", "'tower' is already in use"),
        ("map.rooms.0.id", "discard", "'discard' is already in use"),
        ("map.links.0", ["atic", "tower"], "map.toml, links: .*Did you mean 'attic'"),
        ("map.links.0", ["tower", "tower"], "linked to itself"),
        ("map.links", [], "no way leads from the gate to 'attic'"),
        ("monsters.monsters", [], "monsters.toml, monsters: a game takes 4 to 100"),
        ("monsters.monsters.0.gear", ["net"], r"length 3.*`monsters\[0\].gear`"),
        ("monsters.monsters.0.gear.0", "holy", "gear of abby-stabby: .*no gear tile 'holy'"),
        ("monsters.monsters.0.id", "attic", "'attic' is already in use"),
        ("monsters.monsters.0.id", "un-ted-card", "'un-ted-card' is already in use"),
        ("dice.dice.1.faces.0", "rum", "faces of second: .*Did you mean 'run'"),
        ("tiles.haunted-dealt", 7, "haunted-dealt: there are only 6"),
        ("tiles.holy", 11, "13 holy and haunted tiles do not fit"),
        ("tiles.gear.net", 6, "need 42 gear tiles"),
        ("tiles.gear", {"torch": 42}, "too few of 'spell-book'"),
        ("maps", {}, "Did you mean 'map'"),
    ],
)
def test_bad_data_is_named_by_file_and_key(path, value, message):
    data = inner = own_data()
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        inner = inner[step]
    inner[last] = value
    with pytest.raises(BadInput, match=message):
        BOX.check(data)


def test_a_room_that_only_the_gate_leads_to_is_refused():
    data = own_data()
    data["map"]["links"] = [link for link in data["map"]["links"] if link not in GRAVEYARD_LINKS]
    with pytest.raises(BadInput, match="never be expelled from 'graveyard'"):
        BOX.check(data)


def test_a_missing_file_is_named():
    data = own_data()
    del data["dice"]
    with pytest.raises(BadInput, match=r"dice\.toml is missing"):
        BOX.check(data)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["casy.at attic"], "Did you mean 'casey.at'"),
        (["casey.at atic"], "Did you mean 'attic'"),
        (["casey.at attic tower"], "takes one value"),
        (["casey.run 3"], "no count for casey.run"),
        (["casey.tray net net net net net"], "at most 4"),
        (["attic.monster un-ted", "ruth.caught un-ted"], "un-ted is given in 2 places"),
        (["phase actions", "winner ruth"], "has a winner"),
        (["phase cancel"], "needs a `given roll`"),
        (["phase discard"], "needs a tile"),
    ],
)
def test_a_position_that_cannot_be_is_refused(lines, message):
    with pytest.raises(BadInput, match=message):
        staged(*lines)


def test_an_unknown_fact_is_refused():
    game, state = staged()
    with pytest.raises(BadInput, match=r"Did you mean 'attic\.stack'"):
        game.fact(state, "attic.stak")


def test_both_languages_have_the_same_texts_with_the_same_blanks():
    english, swedish = (
        {
            key: set(re.findall(r"\{(\w+)", text))
            for key, text in json.loads((BOX.folder / name).read_text("utf-8")).items()
        }
        for name in ("texts.en.json", "texts.sv.json")
    )
    assert english == swedish


def test_everything_has_a_name():
    board = open_game(4, "no-phones").board
    wanted = {f"name.{place.id}" for place in board.places if not place.seat}
    wanted |= {f"name.{kind}" for kind in board.pieces}
    wanted |= {f"rule.{rule.id}" for rule in BOX.house_rules}
    wanted |= {f"variant.{variant}" for variant in BOX.variants}
    wanted |= {f"verb.{verb}" for verb in SEAT_VERBS}
    assert not wanted - catalogue(BOX.id, "en").keys()
