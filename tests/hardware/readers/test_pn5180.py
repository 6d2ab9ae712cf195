import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.emulators.rack import Rack
from hardware.errors import NoisyField, ReaderError
from hardware.readers.reader import MAX_TAGS
from tests.hardware.benches import Bench, some_uids


@pytest.mark.parametrize("count", [1, 4, 12, MAX_TAGS])
@pytest.mark.parametrize("seed", range(3))
def test_reads_a_whole_stack(count, seed):
    uids = some_uids("pn5180", count, seed)
    assert Bench("pn5180", uids, seed).read() == uids


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sets(st.text("01F", min_size=3, max_size=3), max_size=12), st.integers(0, 9))
def test_tells_apart_uids_that_share_their_low_end(middles, shared):
    uids = sorted("E004" + (middle + "0" * shared).rjust(12, "0") for middle in middles)
    assert Bench("pn5180", uids).read() == uids


def test_more_tags_than_there_is_room_for_fill_the_list():
    uids = some_uids("pn5180", MAX_TAGS + 4)
    read = Bench("pn5180", uids).read()
    assert len(read) == MAX_TAGS
    assert set(read) < set(uids)


def test_a_probe_is_not_fooled_by_a_tag_with_the_same_low_bytes():
    wanted, twin = "E004010800AA1234", "E004010800BB1234"
    bench = Bench("pn5180", [twin])
    assert not bench.probe(wanted)
    bench.antenna.put(wanted)
    assert bench.probe(wanted)


def test_endless_noise_is_given_up_in_bounded_time():
    bench = Bench("pn5180")
    bench.antenna.noise_rate = 0.5
    bench.antenna.put(some_uids("pn5180", 1)[0])
    began = bench.clock.now_us
    with pytest.raises(NoisyField):
        bench.read()
    assert bench.clock.now_us - began < 2_000_000


def test_a_probe_that_hears_only_garble_is_unknown():
    [uid] = some_uids("pn5180", 1)
    bench = Bench("pn5180", [uid])
    bench.antenna.garble_rate = 1
    with pytest.raises(NoisyField):
        bench.probe(uid)


@pytest.mark.parametrize("fault", ["hang", "unplugged"])
def test_a_failure_at_any_transfer_releases_the_select_line(fault):
    for transfers in range(1, 40):
        bench = Bench("pn5180", some_uids("pn5180", 1))
        bench.spi.write_readinto = failing_after(transfers, bench, fault)
        with pytest.raises(ReaderError):
            bench.read()
        assert bench.chip.select.value() == 1


def failing_after(transfers, bench, fault):
    transfer, due = bench.spi.write_readinto, bench.spi.transfers + transfers

    def failing(out, into):
        transfer(out, into)
        if bench.spi.transfers == due:
            bench.chip.fail(fault)

    return failing


def test_a_probe_costs_the_same_however_many_tags_lie_there():
    uids = some_uids("pn5180", 12)

    def cost(lying):
        bench = Bench("pn5180", lying)
        before = bench.spi.transfers, bench.clock.now_us
        assert bench.probe(uids[0])
        return bench.spi.transfers - before[0], bench.clock.now_us - before[1]

    assert cost(uids) == cost(uids[:1])


def test_sixteen_readers_share_decoders_and_a_reset_line_with_a_dead_one():
    rack = Rack(16)
    uids = some_uids("pn5180", 16)
    readers = rack.readers()
    for reader, antenna, uid in zip(readers, rack.antennas, uids, strict=True):
        antenna.put(uid)
        reader.reset()
    rack.chips[5].fail("hang", lasting=True)
    with pytest.raises(ReaderError, match="BUSY stays high"):
        readers[5].reset()
    for index in set(range(16)) - {5}:
        readers[index].field_on()
        readers[index].inventory()
        readers[index].field_off()
        assert readers[index].found.texts() == [uids[index]]


def test_a_strong_tag_hides_no_weak_one_in_a_hundred_piles():
    rng = random.Random(0)
    bench = Bench("pn5180")
    wrong = 0
    for seed in range(100):
        uids = some_uids("pn5180", 5, seed)
        for uid in uids:
            bench.antenna.put(uid, signal=rng.uniform(0.1, 1))
        wrong += bench.read() != uids
        for uid in uids:
            bench.antenna.take(uid)
        bench.read()
    assert wrong == 0


def test_a_weak_tag_that_lands_behind_a_resting_one_is_found_within_three_inventories_and_kept():
    strong, weak = "E004010800000011", "E004010800000021"
    for rested in range(1, 5):
        bench = Bench("pn5180", [strong])
        for _ in range(rested):
            bench.read()
        bench.antenna.put(weak, signal=0.2)
        assert [bench.read() for _ in range(6)][2:] == [[strong, weak]] * 4
        assert bench.probe(weak)


def test_tags_that_take_as_long_to_power_up_as_nxp_allows_are_read():
    [uid] = some_uids("pn5180", 1)
    bench = Bench("pn5180", [uid])
    bench.reader.field_off()
    bench.antenna.power_up_us = 5_100
    bench.reader.field_on()
    assert bench.probe(uid)


def test_a_stack_is_read_even_if_a_bare_end_of_frame_raises_no_irq():
    uids = some_uids("pn5180", 4)
    assert Bench("pn5180", uids, eof_irq=False).read() == uids
