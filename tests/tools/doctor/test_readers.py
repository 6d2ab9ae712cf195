import pytest

from controller.storage.raw_events import RawEvent, RawEvents
from controller.tools.doctor.crosstalk import Crosstalk
from controller.tools.doctor.readers import check_dropouts
from tests.tools.doctor.emulated_table import by_part, troubles

ATTIC, TOWER = "reader board:0 (attic)", "reader board:1 (tower)"


def examine(bridge):
    findings = list(bridge.examine().everything())
    assert all(finding.fix for finding in findings if finding.verdict != "ok")
    return findings


def test_a_sound_table_with_ordinary_misses_has_no_trouble(bridge):
    bridge.antennas[0].miss_rate = 0.06
    findings = examine(bridge)
    assert troubles(findings) == {}
    assert by_part(findings)[ATTIC].seen.startswith("It reads 1 tag")
    assert "Lay one on it" in by_part(findings)["reader board:2"].seen


@pytest.mark.parametrize(
    ("fault", "fix"), [("hang", "cut the power"), ("no-field", "5 V"), ("unplugged", "3.3 V")]
)
def test_a_dead_reader_is_named_with_its_place(bridge, fault, fix):
    bridge.chips[1].fail(fault, lasting=True)
    findings = examine(bridge)
    assert troubles(findings) == {TOWER: "failed"}
    assert fix in by_part(findings)[TOWER].fix


def test_with_firmware_that_cannot_test_the_shared_wires_are_still_blamed(bridge, monkeypatch):
    monkeypatch.setattr("firmware_bridge.protocol.FEATURES", ())
    for chip in bridge.chips:
        chip.fail("unplugged")
    assert "SCK, MOSI, MISO" in by_part(examine(bridge))[ATTIC].fix


def test_a_reader_that_hangs_now_and_then(bridge):
    bridge.timed_faults[2] = lambda: bridge.chips[0].fail("hang")
    assert by_part(examine(bridge))[ATTIC].seen == (
        "It failed, and was reset, 1 time. The driver says: BUSY stays high."
    )


def test_a_reader_that_misses_often(bridge):
    bridge.antennas[0].miss_rate = 0.4
    assert troubles(examine(bridge)) == {ATTIC: "warning"}


def test_crosstalk_names_both_antennas(bridge):
    bridge.antennas[0].beside(bridge.antennas[1], crosstalk=0.7)
    seen = by_part(examine(bridge))["crosstalk"].seen
    assert seen == "board:0 (attic) and board:1 (tower) read the same tag."


def test_a_piece_that_is_moved_is_no_crosstalk():
    crosstalk = Crosstalk()
    crosstalk.report("a", ["01"], 0)
    crosstalk.report("b", ["01"], 10)
    crosstalk.report("a", [], 11)
    assert crosstalk.pairs(15) == []


def test_crosstalk_is_forgotten_a_while_after_it_has_stopped():
    crosstalk = Crosstalk()
    crosstalk.report("a", ["01"], 0)
    crosstalk.report("b", ["01"], 1)
    assert crosstalk.partners("b", 100) == ["a"]
    crosstalk.report("b", [], 101)
    assert crosstalk.pairs(130) == []


def test_a_missing_bridge_fails_without_blaming_its_readers(bridge):
    bridge.plugged_in = False
    assert troubles(examine(bridge)) == {"bridge board": "failed"}


def test_a_pico_without_the_firmware_is_told_to_be_flashed(bridge):
    bridge.flashed = False
    assert "hauntable flash" in by_part(examine(bridge))["bridge board"].fix


def test_older_firmware_is_a_warning(bridge, monkeypatch):
    monkeypatch.setattr("firmware_bridge.program.FIRMWARE", "0.9.0")
    assert troubles(examine(bridge)) == {"bridge board": "warning"}


def test_a_link_that_loses_a_frame(bridge):
    bridge.timed_faults[2] = lambda: lose_one_write(bridge)
    assert troubles(examine(bridge))["bridge board"] == "warning"


def lose_one_write(bridge):
    bridge.write = lambda *_: delattr(bridge, "write")


def test_a_bridge_that_goes_silent_in_the_wire_tests_stops_no_other_check(bridge):
    bridge.timed_faults[0.15] = lambda: setattr(bridge, "flashed", False)
    findings = by_part(examine(bridge))
    assert findings["wires"].seen == "The link to board broke during a test."
    assert findings["tags"].verdict == "ok"


def test_a_reader_that_dropped_out_in_play_more_than_the_others_is_named(bridge):
    raw = RawEvents(bridge.data)
    for time in range(12):
        for antenna in ["board:1"] if time % 2 else ["board:0", "board:1"]:
            raw.add(RawEvent(time, antenna, None))
            raw.add(RawEvent(time + 0.5, antenna, ()))
    raw.flush()
    places = {"board:0": "attic", "board:1": "tower"}
    [finding] = check_dropouts(bridge.data, places)
    assert finding.seen.endswith(": board:1 (tower) 12 times.")


def test_a_game_with_no_tags_is_sent_to_enrol(bridge):
    (bridge.data / "tags.json").unlink()
    assert "hauntable enrol" in by_part(examine(bridge))["tags"].fix
