import pytest

from hardware.emulators.iso14443 import crc_a
from hardware.emulators.rack import Rack
from tests.hardware.benches import Bench

UID = "E004010812345678"


@pytest.mark.parametrize(("data", "crc"), [("0000", "a01e"), ("1234", "26cf"), ("5000", "57cd")])
def test_crc_a_gives_the_well_known_values(data, crc):
    assert crc_a(bytes.fromhex(data)).hex() == crc


@pytest.mark.parametrize(("miss_rate", "strength"), [(0.06, 1), (0, 0.2), (0, 0)])
def test_a_tag_answers_as_often_as_it_is_told_to(miss_rate, strength):
    bench = Bench("pn5180")
    bench.antenna.put(UID, strength)
    bench.antenna.miss_rate = miss_rate
    answers = sum(bench.probe(UID) for _ in range(1000))
    assert answers / 1000 == pytest.approx(strength * (1 - miss_rate), abs=0.03)


def test_air_time_follows_the_bit_rate():
    bench = Bench("pn5180")
    bench.reader.anything()
    asking = bench.antenna.air_us
    assert asking == pytest.approx(5 * 8 * 37.76 + 113, abs=5)
    bench.antenna.put(UID)
    bench.reader.anything()
    assert bench.antenna.air_us - 2 * asking == pytest.approx(321 + 12 * 8 * 37.76 + 302, abs=5)


@pytest.fixture
def neighbours():
    rack = Rack(2)
    rack.antennas[0].beside(rack.antennas[1], crosstalk=0.3)
    rack.antennas[0].put(UID)
    readers = rack.readers()
    for reader in readers:
        reader.reset()
    return rack, readers


def test_a_neighbour_hears_a_tag_now_and_then(neighbours):
    _, (_, far) = neighbours
    far.field_on()
    assert 40 < sum(far.probe(bytes.fromhex(UID)) for _ in range(200)) < 80


def test_two_fields_at_once_jam_and_are_counted(neighbours):
    rack, (near, _) = neighbours
    near.field_on()
    rack.antennas[1].switch(True)
    assert not near.anything()
    assert rack.antennas[1].clashes == 1
    rack.antennas[1].switch(False)
    assert near.anything()


def test_a_misspelt_fault_is_refused():
    with pytest.raises(ValueError, match="no fault is called hung"):
        Bench("pn5180").chip.fail("hung")
