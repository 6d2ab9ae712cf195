"""The bridge's end alone, against a host whose every frame the test writes."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.protocol import FROM_BRIDGE, FROM_HOST, FrameDecoder, encode
from firmware_bridge.spec import BridgeSpec
from firmware_bridge.virtual import Faults
from firmware_bridge.virtual.board import VirtualBoard
from firmware_bridge.virtual.scanner import SetClock
from tests.firmware_bridge.test_protocol import frames, seeded


class LoneBridge:
    def __init__(self):
        self.clock = SetClock()
        self.said = []
        spec = BridgeSpec("a", (0,), leds=2, serial="e661")
        self.board = VirtualBoard(spec, self._hear, self.clock, Faults(), Random(0))
        self.board.has_fields = True
        self.board.switch_on()

    def _hear(self, data):
        ((_, verb, values),) = FrameDecoder(FROM_BRIDGE).feed(data)
        self.said.append((verb, *values))

    def tell(self, *frame):
        self.said = []
        self.board.receive(encode(*frame))
        return self.said

    def at(self, now):
        self.said, self.clock.now = [], now
        self.board.run()
        return self.said


@pytest.fixture
def bridge():
    bridge = LoneBridge()
    bridge.tell(1, "HELLO", 1)
    bridge.tell(2, "SETUP", "pn5180", [0], [], 2)
    return bridge


def test_it_says_that_it_has_started_and_obeys_nobody_before_hello():
    bridge = LoneBridge()
    bridge.board.program.press("search")
    assert bridge.said == [("LOST", "reset")]
    assert bridge.tell(1, "PING") == [("LOST", "gap")]


def test_it_tells_a_host_of_another_version_its_own_and_no_more():
    bridge = LoneBridge()
    assert bridge.tell(1, "HELLO", 2)[0][:3] == ("READY", 1, "e661")
    assert bridge.tell(2, "SETUP", "pn5180", [0], [], 2) == [("LOST", "gap")]


def test_a_repeat_is_ignored_and_a_gap_is_told(bridge):
    assert bridge.tell(3, "PING") == [("BEAT",)]
    assert bridge.tell(3, "PING") == []
    assert bridge.tell(5, "PING") == [("LOST", "gap")]


def test_a_beat_follows_a_report_so_that_its_loss_shows(bridge):
    assert bridge.at(0) == [("TAGS", 0, [])]
    assert bridge.at(bridge.board.wake_at) == [("BEAT",)]
    assert bridge.board.wake_at is None


def test_colours_past_the_end_of_the_strip_are_ignored(bridge):
    bridge.tell(3, "LEDS", 1, b"\1\2\3")
    bridge.tell(4, "LEDS", 2, b"\4\5\6")
    assert bridge.board.leds == b"\0\0\0\1\2\3"


def test_it_hands_a_turn_back_and_asks_again_if_none_comes(bridge):
    assert bridge.tell(3, "SETUP", "pn5180", [], [0], 2) == [("ASK", 0)]
    bridge.tell(4, "TURN", 7, 60)
    assert [bridge.at(now) for now in (0.05, 0.07, 0.3, 0.5)] == [[], [("ASK", 7)]] * 2


def test_it_explains_a_failure_only_to_a_host_that_has_asked_since_its_hello(bridge):
    bridge.board.readers[0].broken = True
    setup = ("SETUP", "pn5180", [0], [], 2)
    said = [frame for now in (0, 0.1, 0.2) for frame in bridge.at(now)]
    assert said == [("TAGS", 0, None)]
    bridge.tell(3, "EXPLAIN")
    assert bridge.tell(4, *setup) == [("FAULT", 0, "no+answer"), ("TAGS", 0, None)]
    bridge.tell(5, "HELLO", 1)
    assert bridge.tell(6, *setup) == [("TAGS", 0, None)]
    assert [frame[0] for frame in bridge.tell(7, "COUNT")] == ["STATS"]


def test_without_a_host_it_goes_dark_and_waits_for_hello(bridge):
    bridge.tell(3, "LEDS", 0, b"\1" * 6)
    assert bridge.at(5.1) == []
    assert bridge.board.leds == bytes(6)
    assert bridge.tell(4, "PING") == [("LOST", "gap")]


@seeded
@given(st.lists(frames.filter(lambda frame: frame[1] in FROM_HOST), max_size=8))
def test_no_frames_from_a_host_can_stop_it(orders):
    bridge = LoneBridge()
    bridge.tell(0, "HELLO", 1)
    for sequence, (_, verb, values) in enumerate(orders, 1):
        bridge.tell(sequence, verb, *values)
        bridge.at(sequence * 0.3)
    assert bridge.tell(0, "HELLO", 1)[0][0] == "READY"
