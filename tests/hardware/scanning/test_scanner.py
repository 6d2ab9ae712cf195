"""The scanner with the real drivers, on emulated chips and in emulated time."""

from cProfile import Profile
from functools import partial

import pytest

from hardware.emulators.air import Antenna
from hardware.emulators.clock import VirtualClock
from hardware.emulators.pn532 import Pn532Chip
from hardware.emulators.rack import Rack
from hardware.readers.pn532 import Pn532
from hardware.readers.reader import uid_text
from hardware.scanning.antenna_tracker import MAX_TAGS, AntennaTracker
from hardware.scanning.scanner import Scanner
from tests.firmware_bridge.rig import tag

CASEY, NET, TORCH = tag(1), tag(2), tag(3)


class Scan:
    """`reports` are (seconds since `run` began, address, tags or None)."""

    def __init__(self, count=3, chip="pn5180", lying=()):
        self.rack = Rack(count, chip)
        self.antennas = self.rack.antennas
        for index, antenna in enumerate(self.antennas):
            for other in self.antennas[:index]:
                antenna.beside(other)
        for address, uid in lying:
            self.antennas[address].put(uid)
        self.scanner = Scanner(dict(enumerate(self.rack.readers())), [], self.rack.clock)
        self.first_reports = self.run(1.5)

    def focus(self, addresses, *uids):
        self.scanner.focus(list(addresses), [bytes.fromhex(uid) for uid in uids])

    def run(self, seconds):
        clock, reports = self.rack.clock, []
        start = clock.now_us
        while clock.now_us - start < seconds * 1e6:
            tracker = self.scanner.step(True)
            if tracker is None:
                clock.sleep_us(5000)
            elif tracker.changed:
                tracker.changed = False
                tags = set(map(uid_text, tracker.tags)) if tracker.known else None
                reports.append(((clock.now_us - start) / 1e6, tracker.address, tags))
        for antenna in self.antennas:
            assert not antenna.field
            assert antenna.foreign_field or not antenna.clashes
            antenna.clashes = 0
        return reports

    def changes(self, seconds):
        return [report[1:] for report in self.run(seconds)]


@pytest.mark.parametrize(
    ("chip", "uids"), [("pn5180", {NET, TORCH}), ("mfrc522", {"DEADBEEF", "04A1B2C3D4E580"})]
)
def test_each_antenna_is_reported_once_and_then_only_when_it_changes(chip, uids):
    scan = Scan(chip=chip, lying=[(1, uid) for uid in uids])
    assert [report[1:] for report in scan.first_reports] == [(0, set()), (1, uids), (2, set())]
    assert scan.changes(3) == []
    scan.antennas[1].take(min(uids))
    assert scan.changes(1.5) == [(1, {max(uids)})]


def test_missed_and_garbled_reads_change_nothing_but_are_counted():
    scan = Scan(lying=[(0, CASEY), (1, NET), (1, TORCH)])
    for antenna in scan.antennas:
        antenna.miss_rate, antenna.garble_rate, antenna.noise_rate = 0.06, 0.02, 0.005
    scan.focus([0, 1], CASEY)
    assert scan.changes(20) == []
    reads, misses, resets, _ = scan.scanner.trackers[0].take_counts()
    assert 0.02 < misses / reads < 0.12
    assert resets == 0


def dealt(rooms):
    return Scan(rooms + 1, lying=[(n // 4, tag(100 + n)) for n in range(4 * rooms)])


def longest_gap_ms(scan):
    return max(tracker.take_counts()[3] for tracker in scan.scanner.trackers)


def test_a_carried_figurine_waits_for_no_survey():
    scan = dealt(6)
    scan.focus(range(7), CASEY)
    for trial in range(21):
        scan.antennas[trial % 7].put(CASEY)
        seconds = scan.run(1.5)[0][0]
        assert trial == 0 or seconds < 0.1
        scan.antennas[trial % 7].take(CASEY)
        scan.run(0.4 + trial / 25)


def test_a_figurine_that_is_lifted_again_and_again_starves_no_antenna():
    scan = dealt(12)
    scan.focus(range(10), CASEY)
    for address in range(10):
        scan.antennas[address].put(CASEY)
        scan.run(0.7)
        scan.antennas[address].take(CASEY)
        scan.run(0.6)
    assert longest_gap_ms(scan) < 2500


def test_surveys_go_on_when_a_figurine_stays_off_the_readers():
    scan = dealt(6)
    scan.focus(range(7), CASEY)
    scan.run(3)
    longest_gap_ms(scan)
    scan.run(5)
    assert longest_gap_ms(scan) < 1200


@pytest.mark.parametrize(
    ("tags", "is_glance", "most_frames", "most_calls"),
    [(0, False, 32, 30), (1, False, 125, 105), (4, False, 150, 180), (4, True, 20, 18)],
)
def test_a_visit_keeps_to_its_budget_of_frames_and_calls(tags, is_glance, most_frames, most_calls):
    """These are what take the Pico's time. `make bench ARGS=pico` measures that time itself."""
    rack = Rack(1)
    for number in range(tags):
        rack.antennas[0].put(tag(100 + number))
    tracker = AntennaTracker(0, rack.readers()[0], rack.clock)
    tracker.survey()
    visit = partial(tracker.glance, [bytes.fromhex(CASEY)]) if is_glance else tracker.survey
    before, profile = rack.spi.transfers, Profile()
    # Every third survey also looks for hidden tags.
    for _ in range(3):
        profile.runcall(visit)
    # The bus is left out, since the Pico has its own, in machine code.
    counted = ("readers/pn5180.py", "readers/reader.py", "scanning/antenna_tracker.py")
    calls = sum(
        each.callcount
        for each in profile.getstats()
        if getattr(each.code, "co_filename", "").endswith(counted)
    )
    assert 0 < (rack.spi.transfers - before) / 3 <= most_frames
    assert 0 < calls / 3 <= most_calls


def test_a_piece_that_slides_on_is_taken_back_before_it_would_settle():
    scan = Scan()
    scan.antennas[0].put(CASEY)
    while not scan.run(0.001):
        pass
    scan.antennas[0].take(CASEY)
    ((seconds, _, tags),) = scan.run(1)
    assert (seconds < 0.15, tags) == (True, set())


def test_after_a_burst_the_tags_are_back_before_a_lift_would_settle():
    scan = Scan(lying=[(0, NET), (0, TORCH)])
    scan.antennas[0].miss_rate = 1
    while not scan.run(0.001):
        pass
    scan.run(0.3)
    scan.antennas[0].miss_rate = 0
    ((seconds, _, tags),) = scan.run(1)
    assert (seconds < 0.1, tags) == (True, {NET, TORCH})


@pytest.mark.parametrize("fault", ["hang", "deaf", "no-field"])
def test_a_fault_that_a_reset_cures_is_never_seen(fault):
    scan = Scan(lying=[(1, NET), (1, TORCH)])
    scan.rack.chips[1].fail(fault)
    assert scan.changes(2) == []
    assert scan.rack.chips[1].fault == ""


def test_an_empty_reader_that_has_gone_deaf_hears_again_within_five_seconds():
    scan = Scan(1)
    scan.rack.chips[0].fail("deaf")
    scan.antennas[0].put(NET)
    assert scan.changes(5) == [(0, {NET})]


@pytest.mark.parametrize("fault", ["hang", "no-field", "unplugged"])
def test_a_lasting_fault_is_unknown_never_empty_and_spares_the_others(fault):
    scan = Scan(lying=[(1, NET)])
    scan.rack.chips[1].fail(fault, lasting=True)
    assert scan.changes(2) == [(1, None)]
    scan.antennas[2].put(CASEY)
    assert scan.changes(2) == [(2, {CASEY})]
    scan.rack.chips[1].mend()
    assert scan.changes(2) == [(1, {NET})]


def test_another_field_skips_visits_and_neither_fails_the_reader_nor_resets_a_chip():
    scan = Scan(2, lying=[(0, NET), (1, TORCH)])
    resets = scan.rack.chips[0].resets
    scan.antennas[0].foreign_field = True
    scan.antennas[1].put(CASEY)
    assert scan.changes(2) == [(1, {TORCH, CASEY})]
    assert scan.rack.chips[0].resets == resets
    scan.antennas[0].foreign_field = False
    scan.antennas[0].put(tag(4))
    ((seconds, _, tags),) = scan.run(1)
    assert (seconds < 0.15, tags) == (True, {NET, tag(4)})


def test_a_reader_under_a_phone_is_unknown_after_three_seconds_and_then_comes_back():
    scan = Scan(1, lying=[(0, NET)])
    scan.antennas[0].foreign_field = True
    ((seconds, _, tags),) = scan.run(4)
    assert (seconds > 3, tags) == (True, None)
    scan.antennas[0].foreign_field = False
    assert scan.changes(1) == [(0, {NET})]


def test_a_heap_of_tags_is_cut_to_what_a_report_holds():
    rack = Rack(1)
    for number in range(MAX_TAGS + 2):
        rack.antennas[0].put(tag(number))
    tracker = AntennaTracker(0, rack.readers()[0], rack.clock)
    tracker.survey()
    assert len(tracker.tags) == MAX_TAGS


def test_a_pn532_is_watched_like_any_other_reader():
    antenna, clock = Antenna(), VirtualClock()
    tracker = AntennaTracker(0, Pn532(Pn532Chip(antenna, clock), clock), clock)
    for uid in ("DEADBEEF", "04A1B2C3D4E580"):
        antenna.put(uid)
    tracker.survey()
    assert sorted(map(uid_text, tracker.tags)) == antenna.uids()
    antenna.take("DEADBEEF")
    tracker.glance([bytes.fromhex("DEADBEEF")])
    assert list(map(uid_text, tracker.tags)) == ["04A1B2C3D4E580"]
