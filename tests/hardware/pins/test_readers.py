import os
import select
import sys
import tty
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from hardware.emulators.air import Antenna
from hardware.emulators.clock import VirtualClock
from hardware.emulators.pn532 import Pn532Chip
from hardware.emulators.rack import Rack
from hardware.errors import PinError, ReaderError, UnsupportedChip
from hardware.pins.readers import SerialReader, SpiReaders
from tests.hardware.benches import some_uids
from tests.hardware.mock_wiring import drive, follow, wire


def read(reader):
    reader.reset()
    reader.field_on()
    reader.inventory()
    reader.field_off()
    return reader.found.texts()


def stocked_rack(chip, count, monkeypatch):
    """A rack with a tag on each antenna, behind a stand-in for spidev."""
    rack = Rack(count, chip)
    for antenna, uid in zip(rack.antennas, some_uids(chip, count), strict=True):
        antenna.put(uid)

    def xfer2(out):
        into = bytearray(len(out))
        rack.spi.write_readinto(bytes(out), into)
        return list(into)

    device = MagicMock(xfer2=xfer2, writebytes2=rack.spi.write)
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: device))
    return rack


@pytest.mark.parametrize(("chip", "busy"), [("pn5180", [24]), ("mfrc522", [])])
def test_readers_behind_decoders(pins, monkeypatch, chip, busy):
    rack = stocked_rack(chip, 13, monkeypatch)
    address = [5, 6, 13, 19]
    wire(pins, rack, select=25, busy=24, reset=23, address=address)
    with closing(SpiReaders(pins, chip, [25], busy, 23, address, 13, clock=rack.clock)) as wired:
        assert [read(reader) for reader in wired.readers] == [a.uids() for a in rack.antennas]


def test_readers_with_pins_of_their_own(pins, monkeypatch):
    rack = stocked_rack("pn5180", 2, monkeypatch)
    drive(pins, 23, rack.reset)
    for chip, select_gpio, busy_gpio in zip(rack.chips, (5, 6), (20, 21), strict=True):
        drive(pins, select_gpio, chip.select)
        follow(pins, busy_gpio, chip.busy)
    with closing(SpiReaders(pins, "pn5180", [5, 6], [20, 21], 23, clock=rack.clock)) as wired:
        assert [read(reader) for reader in wired.readers] == [a.uids() for a in rack.antennas]


@pytest.mark.parametrize(
    ("chip", "wiring", "complaint"),
    [
        ("pn5180", {"selects": [5], "busy": [6]}, "need a reset pin"),
        ("pn5180", {"selects": [5], "reset": 6}, "one busy pin"),
        ("mfrc522", {"selects": [5, 6], "address": [13]}, "share one select pin"),
        ("mfrc522", {"selects": [5], "address": [6, 13], "count": 5}, "reach 4 readers, not 5"),
    ],
)
def test_wiring_that_cannot_work_is_refused(pins, chip, wiring, complaint):
    with pytest.raises(PinError, match=complaint):
        SpiReaders(pins, chip, **wiring)


@pytest.mark.parametrize("chip", ["pn532", "pn7150"])
def test_a_chip_with_no_spi_driver_is_refused(pins, chip):
    with pytest.raises(UnsupportedChip, match=f"{chip} cannot be read over SPI. Choose pn5180 or"):
        SpiReaders(pins, chip, [5])


class Adapter(VirtualClock):
    """A PN532 on a pty. It is the driver's clock too, and carries the bytes while that sleeps."""

    def __init__(self, path):
        super().__init__()
        self.path = path
        self.chip = Pn532Chip(Antenna(), self)

    def plug(self):
        self._far, self._near = os.openpty()
        tty.setraw(self._near)
        self.path.symlink_to(os.ttyname(self._near))
        self.chip.power_cycle()

    def unplug(self):
        self.path.unlink()
        os.close(self._far)
        os.close(self._near)

    def sleep_us(self, duration):
        if select.select([self._far], [], [], 0.001)[0]:
            self.chip.write(os.read(self._far, 1024))
        super().sleep_us(duration)
        os.write(self._far, self.chip.read(1024))


def test_a_pn532_on_a_serial_port_survives_being_unplugged(tmp_path):
    adapter = Adapter(tmp_path / "ttyUSB0")
    adapter.chip.antenna.put("DEADBEEF")
    with closing(SerialReader(str(adapter.path), adapter)) as wired:
        [reader] = wired.readers
        for _ in range(2):
            with pytest.raises(ReaderError, match="ttyUSB0 cannot be used"):
                reader.reset()
            adapter.plug()
            assert read(reader) == ["DEADBEEF"]
            adapter.unplug()
