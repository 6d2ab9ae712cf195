"""The host's end alone, against a bridge whose every frame the test writes."""

from itertools import pairwise

import pytest

from firmware_bridge.events import Offline, Opened, Press, Received, Report, Resync, Send
from firmware_bridge.hub import Hub
from firmware_bridge.protocol import FROM_HOST, FrameDecoder, encode
from firmware_bridge.spec import BridgeSpec
from tests.firmware_bridge.emulated import EmulatedTable
from tests.firmware_bridge.rig import Rig, tag

CASEY, NET = tag(1), tag(2)


class Host:
    def __init__(self):
        self.hub = Hub([BridgeSpec("a", (0, 1)), BridgeSpec("b", (0,))])
        for bridge in "ab":
            self.hub.handle(Opened(bridge), 0)
            self.hear(bridge, 1, "READY", 1, "e661", "1.0.0")

    def hear(self, bridge, *frame):
        self.hub.handle(Received(bridge, encode(*frame)), 0)
        return self.drain()

    def tick(self, now):
        self.hub.tick(now)
        return self.drain()

    def drain(self):
        """Events, with each Send as (bridge, verb, *values)."""
        events = self.hub.drain()
        for index, event in enumerate(events):
            if isinstance(event, Send):
                ((_, verb, values),) = FrameDecoder(FROM_HOST).feed(event.data)
                events[index] = (event.bridge, verb, *values)
        return events


@pytest.fixture
def host():
    return Host()


def test_a_repeated_press_counts_once(host):
    assert host.hear("a", 2, "PRESS", "search") == [Press("a", "search")]
    assert host.hear("a", 2, "PRESS", "search") == []


def test_after_a_gap_nothing_is_believed_until_the_bridge_has_answered_hello(host):
    assert host.hear("b", 3, "PRESS", "search") == [
        Resync("b", "a frame from the bridge was lost"),
        Report("b:0", None),
        ("b", "HELLO", 1),
    ]
    assert host.hear("b", 4, "TAGS", 0, []) == []
    assert [sent[1] for sent in host.hear("b", 5, "READY", 1, "e661", "1.0.0")] == [
        "SETUP",
        "FOCUS",
    ]
    assert host.hear("b", 6, "TAGS", 0, []) == [Report("b:0", frozenset())]


def test_an_antenna_that_was_not_set_up_is_ignored(host):
    assert host.hear("b", 2, "TAGS", 9, [CASEY]) == []


def test_a_silent_bridge_is_unknown_in_under_three_seconds_and_then_reported_once(host):
    told = []
    while (now := host.hub.wake_at()) < 30:
        told += [(now, event) for event in host.tick(now)]
    assert (2.5, Report("b:0", None)) in told
    offline = [event for _, event in told if isinstance(event, Offline)]
    assert [event.bridge for event in offline] == ["a", "b"]
    assert "hauntable flash" in offline[0].reason
    assert host.hub.online == {}


def test_other_firmware_is_named_and_not_set_up(host):
    *_, offline = host.hear("b", 1, "READY", 2, "e661", "2.0.0")
    assert "protocol 2" in offline.reason
    assert "hauntable flash" in offline.reason
    assert list(host.hub.online) == ["a"]


def test_a_tag_in_focus_goes_to_the_bridge_that_holds_it_or_to_all_while_in_a_hand(host):
    host.hear("a", 2, "TAGS", 0, [CASEY])
    host.hub.focus(["a:1", "b:0"], [CASEY], 0)
    assert host.drain() == [("a", "FOCUS", [1], [CASEY]), ("b", "FOCUS", [0], [])]
    assert host.hear("a", 3, "TAGS", 0, [])[1:] == [("b", "FOCUS", [0], [CASEY])]


def test_a_tag_that_turns_up_is_looked_for_again_where_it_lay(host):
    host.hear("a", 2, "TAGS", 0, [NET])
    host.hear("a", 3, "TAGS", 1, [CASEY])
    assert ("a", "FOCUS", [], [NET]) in host.hear("b", 2, "TAGS", 0, [NET])


def test_a_turn_ends_when_handed_back_or_overdue_but_not_by_a_crossed_request(host):
    assert host.hear("a", 2, "ASK", 0) == [("a", "TURN", 1, 60)]
    assert host.hear("b", 2, "ASK", 0) == []
    assert host.hear("b", 3, "ASK", 0) == []
    assert host.hear("a", 3, "ASK", 0) == []
    assert host.hear("a", 4, "ASK", 1) == [("b", "TURN", 2, 60)]
    assert host.tick(host.hub.wake_at()) == [("a", "TURN", 3, 60)]


def test_a_bridge_that_has_gone_gets_no_turn(host):
    host.hear("a", 2, "ASK", 0)
    host.hear("b", 2, "ASK", 0)
    host.hear("b", 3, "LOST", "reset")
    assert host.hear("a", 3, "ASK", 1) == [("a", "TURN", 2, 60)]


def overlaps(shared):
    """How often antenna 0 of one bridge came on while that of another was, in emulated time."""
    specs = [BridgeSpec(name, (0, 1), shared=shared) for name in "abc"]
    table = EmulatedTable(specs)
    switchings = []
    for name, board in table.boards.items():
        antenna = table.antennas[f"{name}:0"]

        def switch(on, antenna=antenna, board=board):
            if on != antenna.field:
                switchings.append((board.now, on))
            antenna.field = on

        antenna.switch = switch
    rig = Rig(specs, table=table)
    for number in range(18):
        rig.place(tag(number), rig.hub.antennas[number % 6])
    rig.hub.focus(rig.hub.antennas, [tag(0), tag(99)], 0)
    rig.wait(2)
    assert rig.tags == table.tags
    return sum(first[1] and second[1] for first, second in pairwise(sorted(switchings)))


def test_shared_antennas_of_several_bridges_are_never_on_at_once():
    assert overlaps(shared=(0,)) == 0 < overlaps(shared=())
