import shutil

import pytest

from controller.config.gamedata import limits
from controller.config.gamedata.pack_library import PackLibrary
from controller.config.gamedata.packs import check_pack
from controller.rules.catalogue import default_data
from controller.rules.errors import BadInput
from tests.config.gamedata.builders import GAME, SAMPLE

USUAL = [each["id"] for each in default_data(GAME)["monsters"]["monsters"]]
PACK = check_pack(SAMPLE)
NEW = [monster.id for monster in PACK.monsters]


@pytest.fixture
def shelf(data):
    return PackLibrary(data, GAME)


def playing(data):
    data.forget()
    return {each["id"]: each for each in data(GAME)["monsters"]["monsters"]}


def dropped_in(data, name=SAMPLE.name):
    return shutil.copytree(SAMPLE, data.folder(GAME) / "packs" / name)


def test_monsters_rest_and_come_back(shelf, data):
    shelf.choose(USUAL[5:])
    assert list(playing(data)) == USUAL[5:]
    with pytest.raises(BadInput, match="4 to 100 monsters"):
        shelf.choose(USUAL[:3])
    assert PackLibrary(data, GAME).refresh().playing == USUAL[5:]
    shelf.choose(USUAL)
    assert data.own_files(GAME) == {}


def test_an_added_pack_joins_in_with_its_pictures(shelf, data):
    assert shelf.add(PACK).playing == USUAL + NEW == list(playing(data))
    assert data.pictures(GAME)[NEW[0]].read_bytes() == PACK.monsters[0].picture.content
    shelf.add(PACK._replace(monsters=PACK.monsters[:2]))
    assert list(playing(data)) == USUAL + NEW[:2]


def test_a_removed_pack_s_pictures_outlast_the_game_under_way(shelf, data):
    shelf.add(PACK)
    shelf.choose(NEW)
    with pytest.raises(BadInput, match="Add 4 more"):
        shelf.remove(PACK.id)
    shelf.choose(USUAL + NEW)
    assert [group.id for group in shelf.remove(PACK.id).groups] == [""]
    in_play = PACK.monsters[0].picture.name
    shelf.sweep([in_play])
    assert [path.name for path in data.folder(GAME).glob("pictures/*")] == [in_play]


def test_a_folder_is_offered_followed_and_played_on_when_it_breaks(shelf, data):
    listing = dropped_in(data) / "monsters.csv"
    assert shelf.refresh().playing == USUAL
    shelf.choose(NEW)
    listing.write_bytes(listing.read_bytes().replace(b"Spell book", b"Net"))
    shelf.refresh()
    assert playing(data)[NEW[0]]["gear"] == ["net", "torch", "net"]

    listing.write_text("Name,Gear\nSock Eater,fork")
    overview = shelf.refresh()
    shelf.sweep([])
    assert "monsters.csv, row 2: There is no gear 'fork'" in overview.groups[1].error
    assert [each["id"] for each in overview.groups[1].monsters] == list(playing(data)) == NEW
    assert len(data.pictures(GAME)) == 3


def test_packs_of_one_name_are_not_mixed_up(shelf, data):
    dropped_in(data)
    with pytest.raises(BadInput, match="has that name"):
        shelf.add(PACK)
    dropped_in(data, "Monster Pack 1")
    _, first, second = shelf.refresh().groups
    assert (first.error, "Rename one" in second.error) == ("", True)
    assert [group.error for group in shelf.remove(second.id).groups] == ["", ""]


def test_there_is_room_for_only_so_many_packs(shelf, data, monkeypatch):
    monkeypatch.setattr(limits, "PACKS", 1)
    dropped_in(data, "a")
    with pytest.raises(BadInput, match="Remove one first"):
        shelf.add(PACK)
    dropped_in(data, "b")
    assert "Only 1 packs" in shelf.refresh().groups[-1].error


def test_a_game_without_monsters_takes_no_packs(data):
    with pytest.raises(BadInput, match="takes no monster packs"):
        PackLibrary(data, "spokjagarna")
