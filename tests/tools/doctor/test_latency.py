import re

from controller.tools.doctor.bridge_probe import BridgeProbe
from firmware_bridge.spec import BridgeSpec
from tests.tools.doctor.emulated_table import EmulatedBridge, by_part

FIGURINE = "E004010800000001"
ROOMS = "[bridges.board]\nantennas = 13\n"


def milliseconds(finding):
    return int(re.search(r"(\d+) ms", finding.seen)[1])


def rooms(tmp_path, net, **rack):
    bridge = EmulatedBridge(tmp_path, 13, **rack)
    bridge.antennas[0].put(net)
    return bridge


def test_the_figure_for_first_light_is_close_to_the_worst_real_landing(tmp_path, net):
    figure = milliseconds(by_part(rooms(tmp_path, net).examine(ROOMS).latency())["first light"])

    bridge = rooms(tmp_path, net)
    specs = [BridgeSpec("board", tuple(range(13)))]
    probe = BridgeProbe(specs, bridge.connect(specs), [])
    probe.meet()
    probe.hub.focus(probe.antennas[:5], [FIGURINE], probe.now())
    delays = []
    for trial in range(12):
        probe.wait(0.7 + trial / 100)
        bridge.antennas[3].put(FIGURINE)
        began = probe.now()
        probe.wait(5, lambda: probe.reads["board:3"])
        delays.append(1000 * (probe.now() - began))
        bridge.antennas[3].take(FIGURINE)
    assert 0.6 * figure < max(delays) < 1.4 * figure


def test_a_slow_bridge_misses_its_target_and_is_told_what_to_do(tmp_path, net):
    light = by_part(rooms(tmp_path, net, call_us=2000).examine(ROOMS).latency())["first light"]
    assert light.verdict == "warning"
    assert "more bridges" in light.fix


def test_an_empty_table_gives_what_can_be_measured_without_a_tag(tmp_path):
    findings = by_part(EmulatedBridge(tmp_path).examine().latency())
    assert findings["unexpected change"].verdict == "ok"
    assert findings["first light"].verdict == "skipped"
    assert "A write is safe within" in findings["disk"].seen
