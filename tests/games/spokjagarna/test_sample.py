import tomllib

from controller.games.spokjagarna import BOX
from tests.games.spokjagarna.hunts import bots_play, open_game
from tests.programs import ROOT


def test_files_of_format_1_still_open_and_play():
    files = (ROOT / "tests/samples/spokjagarna-1").glob("*.toml")
    data = {file.stem: tomllib.loads(file.read_text("utf-8")) for file in files}
    assert (sorted(data), list(BOX.check(data))) == (["clues", "help", "map"], [])
    assert bots_play(open_game(data=data), (3, 2), seed=1).winner
