"""The emulator punishes the mistakes that a driver could make on the real chip."""

import pytest

from tests.hardware.benches import Bench

TRANSCEIVE = ("0200f8ffffff", "010003000000", "0003ffff0f00")
INVENTORY = "0900260100"
GENERAL_ERROR = 1 << 17


@pytest.fixture
def bench():
    return Bench("pn5180", ["E004010812345678"])


def send(bench, *frames, then_us=1_000):
    for frame in frames:
        into = bytearray(len(frame) // 2)
        bench.chip.select.value(0)
        bench.spi.write_readinto(bytes.fromhex(frame), into)
        bench.chip.select.value(1)
        bench.clock.sleep_us(then_us)
    return into


def register(bench, number):
    return int.from_bytes(send(bench, f"04{number:02x}", "ffffffff", then_us=0), "little")


def bytes_received(bench):
    bench.clock.sleep_us(10_000)
    return register(bench, 0x13) & 0x1FF


def test_a_reply_takes_its_air_time(bench):
    send(bench, *TRANSCEIVE, INVENTORY)
    assert register(bench, 0x13) == 0
    assert bytes_received(bench) == 10


@pytest.mark.parametrize("frame", [INVENTORY, "04ff", "07fe09", "1100", "7f"])
def test_a_bad_or_untimely_command_raises_the_error_irq(bench, frame):
    assert not register(bench, 0x02) & GENERAL_ERROR
    send(bench, frame)
    assert register(bench, 0x02) & GENERAL_ERROR


@pytest.mark.parametrize("mistake", ["02183ffbffff", "110d8e", "110080", "1700"])
def test_the_wrong_configuration_hears_nothing(bench, mistake):
    send(bench, mistake, *TRANSCEIVE, INVENTORY)
    assert bytes_received(bench) == 0


def test_a_tag_needs_time_to_power_up(bench):
    send(bench, "1700", *TRANSCEIVE, "1600", INVENTORY, then_us=500)
    assert bytes_received(bench) == 0


def test_a_frame_sent_while_busy_is_lost(bench):
    send(bench, "110d8d", "1700", then_us=0)
    assert bench.antenna.field


@pytest.mark.parametrize(("field_on", "comes_on"), [("1600", False), ("1601", True)])
def test_another_field_keeps_ours_off_unless_collision_avoidance_is_off(bench, field_on, comes_on):
    bench.antenna.foreign_field = True
    send(bench, "1700", field_on)
    assert bench.antenna.field == comes_on
    assert bool(register(bench, 0x02) & 1 << 10) != comes_on


@pytest.mark.parametrize(("off_us", "received"), [(500, 0), (5_000, 10)])
def test_a_quiet_tag_answers_again_only_after_a_long_gap_in_the_field(bench, off_us, received):
    send(bench, *TRANSCEIVE, "0900220278563412080104e0", then_us=5_000)
    send(bench, "1700", then_us=off_us)
    send(bench, "1600", *TRANSCEIVE, INVENTORY)
    assert bytes_received(bench) == received
