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
def library(data):
    return PackLibrary(data, GAME)


def playing(data):
    data.forget()
    return {each["id"]: each for each in data(GAME)["monsters"]["monsters"]}


def dropped_in(data, name=SAMPLE.name):
    return shutil.copytree(SAMPLE, data.folder(GAME) / "packs" / name)


def test_monsters_rest_and_come_back(library, data):
    library.choose(USUAL[5:])
    assert list(playing(data)) == USUAL[5:]
    with pytest.raises(BadInput, match="4 to 100 monsters"):
        library.choose(USUAL[:3])
    assert PackLibrary(data, GAME).refresh().playing == USUAL[5:]
    library.choose(USUAL)
    assert data.own_files(GAME) == {}


def test_an_added_pack_joins_in_with_its_pictures(library, data):
    assert library.add(PACK).playing == USUAL + NEW == list(playing(data))
    assert data.pictures(GAME)[NEW[0]].read_bytes() == PACK.monsters[0].picture.content
    library.add(PACK._replace(monsters=PACK.monsters[:2]))
    assert list(playing(data)) == USUAL + NEW[:2]


def test_a_removed_pack_s_pictures_outlast_the_game_under_way(library, data):
    library.add(PACK)
    library.choose(NEW)
    with pytest.raises(BadInput, match="Add 4 more"):
        library.remove(PACK.id)
    library.choose(USUAL + NEW)
    assert [group.id for group in library.remove(PACK.id).groups] == [""]
    in_play = PACK.monsters[0].picture.name
    library.remove_unused_pictures([in_play])
    assert [path.name for path in data.folder(GAME).glob("pictures/*")] == [in_play]


def test_a_folder_is_offered_followed_and_played_on_when_it_breaks(library, data):
    listing = dropped_in(data) / "monsters.csv"
    assert library.refresh().playing == USUAL
    library.choose(NEW)
    listing.write_bytes(listing.read_bytes().replace(b"Spell book", b"Net"))
    library.refresh()
    assert playing(data)[NEW[0]]["gear"] == ["net", "torch", "net"]

    listing.write_text("Name,Gear\nSock Eater,fork")
    overview = library.refresh()
    library.remove_unused_pictures([])
    assert "monsters.csv, row 2: There is no gear 'fork'" in overview.groups[1].error
    assert [each["id"] for each in overview.groups[1].monsters] == list(playing(data)) == NEW
    assert len(data.pictures(GAME)) == 3


def test_packs_of_one_name_are_not_mixed_up(library, data):
    dropped_in(data)
    with pytest.raises(BadInput, match="has that name"):
        library.add(PACK)
    dropped_in(data, "Monster Pack 1")
    _, first, second = library.refresh().groups
    assert (first.error, "Rename one" in second.error) == ("", True)
    assert [group.error for group in library.remove(second.id).groups] == ["", ""]


def test_there_is_room_for_only_so_many_packs(library, data, monkeypatch):
    monkeypatch.setattr(limits, "PACKS", 1)
    dropped_in(data, "a")
    with pytest.raises(BadInput, match="Remove one first"):
        library.add(PACK)
    dropped_in(data, "b")
    assert "Only 1 packs" in library.refresh().groups[-1].error


def test_a_game_without_monsters_takes_no_packs(data):
    with pytest.raises(BadInput, match="takes no monster packs"):
        PackLibrary(data, "spokjagarna")
