from controller.outputs.log.event_log import LONG_WAITS
from controller.outputs.log.hardware_log import BRIDGE_SECONDS
from tests.pipeline.benches import CASEY, Logged, view


def test_a_long_wait_is_logged_with_its_cause_and_a_short_one_is_not():
    game = Logged()
    for seconds in (LONG_WAITS[0] - 5, LONG_WAITS[0] + 5):
        assert game.said("warning") == []
        game.bench.move(CASEY, None)
        game.bench.wait(seconds)
        game.bench.move(CASEY, "gate")
        game.bench.settle()
    (line,) = (line for line in game.lines if line["log_level"] == "warning")
    assert line["event"].startswith("The table has waited for 30 s: Casey")
    assert (line["table"], line["place"], line["piece"]) == ("waiting", "gate", "casey")
    assert game.said("info")[-1] == "The wait is over, after 35 s"


def test_a_wait_for_a_face_down_tile_does_not_name_it():
    game = Logged()
    tile = next(piece for piece, at in game.bench.simulated.pieces.items() if at == "attic")
    game.bench.move(tile, None)
    game.bench.wait(LONG_WAITS[0] + 1)
    (line,) = (line for line in game.lines if "has waited" in line["event"])
    assert line["piece"] == "face-down-tile"
    assert tile.kind.replace("-", " ") not in str(line).lower().replace("-", " ")


def test_a_bridge_that_is_out_is_one_line():
    game = Logged()
    game.bench.bridges.unplug("pico1", game.bench.now)
    game.bench.wait(2 * BRIDGE_SECONDS)
    assert len(view(game.bench).dead) > 1
    game.bench.bridges.plug("pico1", game.bench.now)
    game.bench.wait(2 * BRIDGE_SECONDS)
    (warning,) = game.said("warning")
    assert warning.startswith("The bridge pico1 is out")
    assert [line for line in game.said("info") if "reader" in line] == []


def test_a_bridge_with_other_firmware_is_told_to_be_flashed_once(monkeypatch):
    game = Logged()
    assert game.said("warning") == []
    monkeypatch.setattr("firmware_bridge.program.FIRMWARE", "1.0.0")
    for _ in range(2):
        game.bench.bridges.reset("pico1", game.bench.now)
        game.bench.wait(2)
    (warning,) = game.said("warning")
    assert warning.startswith("The bridge pico1 has firmware 1.0.0")
    assert "hauntable flash" in warning


def test_a_dead_reader_is_named_at_once_or_when_its_bridge_is_back():
    game = Logged()
    bench, antennas = game.bench, game.bench.simulated.antennas
    bench.bridges.deafen(antennas["attic"], bench.now)
    bench.wait(3)
    assert game.said("warning") == [
        "The reader of the attic does not answer. Run `hauntable doctor`"
    ]
    bench.bridges.unplug("pico1", bench.now)
    bench.bridges.deafen(antennas["cellar"], bench.now)
    bench.wait(3)
    bench.bridges.plug("pico1", bench.now)
    bench.wait(2 * BRIDGE_SECONDS)
    _, bridge, reader = game.said("warning")
    assert ("pico1 is out" in bridge, "the cellar does not answer" in reader) == (True, True)
