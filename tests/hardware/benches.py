"""One real driver on one emulated chip."""

import random

from hardware.emulators.air import Antenna
from hardware.emulators.clock import VirtualClock
from hardware.emulators.mfrc522 import Mfrc522Chip
from hardware.emulators.pn532 import Pn532Chip
from hardware.emulators.pn5180 import Pn5180Chip
from hardware.emulators.wires import SpiBus
from hardware.readers.mfrc522 import Mfrc522
from hardware.readers.pn532 import Pn532
from hardware.readers.pn5180 import Pn5180

CHIPS = ("pn5180", "mfrc522", "pn532")


class PicoTicks:
    """A clock as the Pico shows it to a driver: its ticks wrap every 18 minutes."""

    PERIOD = 1 << 30

    def __init__(self, clock):
        self._clock = clock
        self.sleep_us = clock.sleep_us

    def ticks_us(self):
        return self._clock.now_us % self.PERIOD

    def ticks_diff(self, later, earlier):
        return (later - earlier + self.PERIOD // 2) % self.PERIOD - self.PERIOD // 2


class Bench:
    def __init__(self, kind, uids=(), seed=0, **quirks):
        self.kind = kind
        # The ticks wrap 20 ms in, so that every test crosses that too.
        self.clock = VirtualClock(PicoTicks.PERIOD - 20_000)
        self.antenna = Antenna(seed)
        self.spi = SpiBus(self.clock)
        ticks = PicoTicks(self.clock)
        if kind == "pn5180":
            self.chip = chip = Pn5180Chip(self.spi, self.antenna, self.clock, **quirks)
            self.reader = Pn5180(self.spi, chip.select, chip.busy, chip.reset, ticks)
        elif kind == "mfrc522":
            self.chip = Mfrc522Chip(self.spi, self.antenna, self.clock, **quirks)
            self.reader = Mfrc522(self.spi, self.chip.select, ticks)
        else:
            self.chip = Pn532Chip(self.antenna, self.clock)
            self.reader = Pn532(self.chip, ticks)
        for uid in uids:
            self.antenna.put(uid)
        self.start()

    def start(self):
        self.reader.reset()
        self.reader.field_on()

    def read(self):
        assert self.reader.inventory() == len(self.reader.found)
        return sorted(self.reader.found.texts())

    def probe(self, uid):
        return self.reader.probe(bytes.fromhex(uid))


def some_uids(kind, count, seed=0):
    rng = random.Random(seed)
    prefix, size = ("E0040108", 4) if kind == "pn5180" else ("04", 6)
    return sorted(prefix + rng.randbytes(size).hex().upper() for _ in range(count))
