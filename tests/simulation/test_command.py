import json

import pytest

from controller.simulation.series import Series, Totals, play_one


def test_the_json_is_the_same_on_one_core_or_several(cli):
    ran = cli("simulate", "--game", "finders-creepers", "--games", 4, "--seed", 7, "--json")
    alone = Totals()
    for seed in range(7, 11):
        alone.add(play_one(Series("finders-creepers", 2), seed))
    told = json.loads(ran.out)
    assert (ran.code, told["games"], told["finished"]) == (0, 4, 4)
    assert (told["false_actions"], told["missed_actions"]) == (0, 0)
    assert (told["actions"], told["digest"]) == (alone.actions, alone.digest)
    assert told["simulated_seconds"] == alone.simulated_seconds > 1000


def test_a_kept_game_replays_to_the_same_digest(cli, tmp_path):
    flags = ("--data-dir", tmp_path / "kept", "--json")
    played = json.loads(cli("simulate", "--game", "spokjagarna", "--hands", "clumsy", *flags).out)
    replayed = json.loads(cli("replay", *flags).out)
    assert (replayed["actions"], replayed["digest"]) == (played["actions"], played["digest"])
    assert replayed["winner"] in ("red", "blue")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--game", "finders-creeper"), "Did you mean 'finders-creepers'?"),
        (("--game", "finders-creepers", "--players", 5), "must be 2 to 4"),
        (("--game", "finders-creepers", "--wiring", "room"), "Did you mean 'rooms'?"),
    ],
)
def test_bad_input_is_named(cli, flags, said):
    ran = cli("simulate", *flags)
    assert ran.code == 2
    assert said in ran.err
