"""What the reader interface promises, held against all three chips."""

from contextlib import suppress

import pytest

from hardware.errors import NoisyField, ReaderError
from tests.hardware.benches import CHIPS, Bench, some_uids

pytestmark = pytest.mark.parametrize("kind", CHIPS)

QUESTIONS = {
    "inventory": lambda bench, uid: bench.read(),
    "probe": lambda bench, uid: bench.probe(uid),
    "anything": lambda bench, uid: bench.reader.anything(),
}


def test_an_empty_antenna_reads_empty(kind):
    bench = Bench(kind)
    assert bench.read() == []
    assert not bench.reader.anything()
    assert not bench.probe(some_uids(kind, 1)[0])
    assert bench.reader.version == {"pn5180": "4.0", "mfrc522": "92", "pn532": "1.6"}[kind]


def test_resting_tags_answer_every_time_in_any_order_of_questions(kind):
    absent, *uids = some_uids(kind, 3)
    bench = Bench(kind, uids)
    expected = {"inventory": uids, "probe": True, "anything": True}
    for first in QUESTIONS:
        for second in QUESTIONS:
            assert QUESTIONS[first](bench, uids[0]) == expected[first]
            assert QUESTIONS[second](bench, uids[1]) == expected[second]
            assert not bench.probe(absent)
            bench.reader.check()


def test_tags_come_and_go(kind):
    first, second = some_uids(kind, 2)
    bench = Bench(kind, [first])
    assert bench.read() == [first]
    bench.antenna.put(second)
    bench.antenna.take(first)
    assert bench.read() == [second]
    bench.antenna.take(second)
    assert bench.read() == []


def test_tags_answer_after_the_shortest_gap_in_the_field(kind):
    uids = some_uids(kind, 2)
    bench = Bench(kind, uids)
    for _ in range(3):
        assert bench.read() == uids
        bench.reader.field_off()
        assert not bench.antenna.field
        bench.reader.field_on()


def test_a_probe_finds_its_tag_in_a_crowd(kind):
    absent, *uids = some_uids(kind, 9)
    bench = Bench(kind, uids)
    assert all(bench.probe(uid) for uid in uids)
    assert not bench.probe(absent)


def test_a_tag_of_the_other_standard_is_not_there(kind):
    [foreign] = some_uids("mfrc522" if kind == "pn5180" else "pn5180", 1)
    bench = Bench(kind, [foreign])
    assert bench.read() == []
    assert not bench.probe(foreign)


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("fault", ["hang", "no-field", "unplugged", "brown-out", "field-off"])
def test_a_broken_reader_is_unknown_within_a_second_and_never_empty(kind, fault, question):
    [uid] = some_uids(kind, 1)
    bench = Bench(kind, [uid])
    if fault == "brown-out":
        bench.chip.power_cycle()
    elif fault == "field-off":
        bench.reader.field_off()
    else:
        bench.chip.fail(fault)
    began = bench.clock.now_us
    with pytest.raises(ReaderError) as raised:
        QUESTIONS[question](bench, uid)
    assert not isinstance(raised.value, NoisyField)
    assert bench.clock.now_us - began < 1_000_000
    bench.chip.mend()
    bench.start()
    assert bench.read() == [uid]


@pytest.mark.parametrize("fault", ["hang", "deaf", "no-field"])
def test_a_reset_cures_a_passing_fault(kind, fault):
    uids = some_uids(kind, 2)
    bench = Bench(kind, uids)
    bench.chip.fail(fault)
    with suppress(ReaderError):
        assert bench.read() == []
    bench.start()
    assert bench.read() == uids


@pytest.mark.parametrize("fault", ["no-field", "unplugged"])
def test_a_lasting_fault_fails_the_health_check_and_outlives_a_reset(kind, fault):
    bench = Bench(kind)
    bench.chip.fail(fault, lasting=True)
    with pytest.raises(ReaderError):
        bench.reader.check()
    with pytest.raises(ReaderError):
        bench.start()


def test_bad_air_mostly_reads_right_and_never_invents_a_tag(kind):
    uids = some_uids(kind, 2 if kind == "pn532" else 4)
    bench = Bench(kind, uids)
    bench.antenna.miss_rate = 0.06
    bench.antenna.garble_rate = 0.1
    bench.antenna.noise_rate = 0.01
    reads = []
    for _ in range(100):
        with suppress(NoisyField):
            reads.append(bench.read())
    assert {uid for read in reads for uid in read} == set(uids)
    assert reads.count(uids) > 50


def test_a_lower_gain_loses_a_faint_tag_and_keeps_a_loud_one(kind):
    loud, faint = some_uids(kind, 2)
    bench = Bench(kind, [loud])
    bench.antenna.put(faint, signal=0.04)
    heard = []
    for gain in (0, 1, 4, 0):
        bench.reader.field_off()
        bench.reader.tune(2_000, 5_100, gain)
        bench.reader.field_on()
        heard.append(bench.read())
    # The PN532's driver has no gain setting.
    lowest = [loud, faint] if kind == "pn532" else [loud]
    assert heard == [[loud, faint], lowest, [loud, faint], [loud, faint]]
