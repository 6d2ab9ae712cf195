import copy
from itertools import count

import pytest

from controller.config.gamedata import saving
from controller.rules.catalogue import default_data
from controller.rules.errors import BadInput
from controller.storage import files

GAME = "spokjagarna"


def with_circles(extra):
    """The map and the tokens, neither of which can be played with any other of the two."""
    changed = copy.deepcopy({name: default_data(GAME)[name] for name in ("map", "clues")})
    for number in range(25, 25 + extra):
        spot = {"x": 0.5, "y": number / 100, "name": 'Åsas "brunn" \\ 👻'}
        changed["map"]["spaces"][f"clue-{number}"] = spot
        changed["map"]["paths"].append(["agda", f"clue-{number}"])
    changed["clues"]["tokens"]["blank"] += extra
    return changed


def after_a_restart(data):
    data.forget()
    return {name: data(GAME)[name] for name in ("map", "clues")}


def test_only_what_differs_is_saved_and_it_passes_the_check(data, cli):
    saving.save(data, GAME, with_circles(1))
    assert data.own_files(GAME).keys() == {"map", "clues"}
    assert after_a_restart(data) == with_circles(1)
    assert cli("check", data.folder(GAME) / "map.toml").code == 0


def test_going_back_to_the_defaults_keeps_the_last_files(data):
    saving.save(data, GAME, with_circles(1))
    saving.save(data, GAME, default_data(GAME))
    saving.save(data, GAME, default_data(GAME))
    assert data.own_files(GAME) == {}
    assert files.read_toml(data.folder(GAME) / "previous/map.toml") == with_circles(1)["map"]


def test_a_file_written_by_hand_is_left_alone_unless_it_changes(data):
    data.folder(GAME).mkdir(parents=True)
    text = '# Ours\nformat = 1\n[tokens]\nboo = { count = 1, effect = "boo" }\n'
    (data.folder(GAME) / "Help.TOML").write_text(text)
    saving.save(data, GAME, with_circles(1))
    assert data.own_files(GAME)["help"].read_text() == text
    saving.save(data, GAME, {"help": {"format": 1, "tokens": {}}})
    assert [path.name for path in data.folder(GAME).glob("?elp.*")] == ["help.toml"]


@pytest.mark.parametrize(
    "changed",
    [{"clues": with_circles(2)["clues"]}, {"../map": {}}, {"map": {"format": None}}],
)
def test_what_cannot_be_played_changes_nothing(data, changed):
    saving.save(data, GAME, with_circles(1))
    with pytest.raises(BadInput):
        saving.save(data, GAME, changed)
    assert after_a_restart(data) == with_circles(1)


def test_a_save_that_is_cut_off_at_any_write_leaves_the_old_data(data, monkeypatch):
    saving.save(data, GAME, with_circles(1))
    write, allowed = files.write_atomically, []

    def failing(*arguments):
        if not allowed:
            raise OSError(28, "No space left on device")
        allowed.pop()(*arguments)

    for writes in count():
        allowed[:] = [write] * writes
        with monkeypatch.context() as patch:
            patch.setattr(files, "write_atomically", failing)
            try:
                saving.save(data, GAME, with_circles(2))
                break
            except OSError:
                assert after_a_restart(data) == with_circles(1)
        saving.recover(data.folder(GAME))
        assert after_a_restart(data) == with_circles(1)
    assert (writes, after_a_restart(data)) == (4, with_circles(2))
