"""A reader that is no more than a list of tags and their chances of answering."""

from random import Random

from firmware_bridge.virtual.faults import Faults
from hardware.errors import ReaderError
from hardware.readers.reader import MAX_TAGS, Found, Reader, uid_text

# By gain level, against the default: a PN5180's 33, 40, 50 and 57 dB, if its default is 50.
_GAIN_DB = (0, -17, -10, 0, 7)
# Assumed: a reply is always heard this far above the threshold, and never this far below it.
_FADING_DB = 1.0
INAUDIBLE_DB = -max(_GAIN_DB) - _FADING_DB


def margin_for(chance: float) -> float:
    """The margin, gain included, at which a reply is heard by this chance."""
    return (2 * chance - 1) * _FADING_DB


class _FoundList(Found):
    """Several times quicker on CPython than the buffer that spares a Pico's heap."""

    def __init__(self) -> None:
        self._uids: list[bytes] = []

    def __len__(self) -> int:
        return len(self._uids)

    def clear(self) -> None:
        self._uids.clear()

    def add(self, source: bytes | bytearray, length: int) -> None:
        if len(self._uids) < MAX_TAGS and (uid := bytes(source[:length])) not in self._uids:
            self._uids.append(uid)

    def has(self, uid: bytes) -> bool:
        return uid in self._uids

    def same(self, index: int, uid: bytes) -> bool:
        return self._uids[index] == uid

    def byte(self, index: int, at: int) -> int:
        return self._uids[index][at]

    def uid(self, index: int) -> bytes:
        return self._uids[index]

    def texts(self) -> list[str]:
        return list(map(uid_text, self._uids))


class VirtualReader(Reader):
    """Takes no time, unlike the chip emulators, so that whole games can be simulated."""

    chip = "virtual"

    def __init__(self, faults: Faults, random: Random) -> None:
        super().__init__()
        self.found = _FoundList()
        self.strengths: dict[bytes, float] = {}
        self._margins: dict[bytes, float] = {}
        self.in_burst = False
        self.calm_until = float("-inf")
        self.deaf = False
        self.broken = False
        self._faults = faults
        self._random = random

    @property
    def gain_db(self) -> int:
        return _GAIN_DB[self._gain]

    def tune(self, spi_khz: int, power_up_us: int, gain: int) -> None:
        super().tune(spi_khz, power_up_us, gain)
        for uid, db in list(self._margins.items()):
            self.set_margin(uid, db)

    def set_margin(self, uid: bytes, db: float | None) -> bool:
        """`db` is how far a tag's reply is above the threshold at the default gain. None lifts it.

        Returns whether that changes its chance of being read.
        """
        before, chance = self.strengths.pop(uid, 0.0), 0.0
        self._margins.pop(uid, None)
        if db is not None:
            self._margins[uid] = db
            chance = max(0.0, min(1.0, 0.5 + (db + self.gain_db) / (2 * _FADING_DB)))
        if chance:
            self.strengths[uid] = chance
        return chance != before

    def reset(self) -> None:
        self.check()
        self.deaf = False

    def check(self) -> None:
        if self.broken:
            raise ReaderError("no answer")

    def field_on(self) -> None:
        self.check()

    def field_off(self) -> None:
        self.check()

    def inventory(self) -> int:
        self.found.clear()
        for uid in self.strengths:
            if self.probe(uid):
                garbled = self._faults.garble and self._random.random() < self._faults.garble
                self.found.add(self._random.randbytes(len(uid)) if garbled else uid, len(uid))
        return len(self.found)

    def probe(self, uid: bytes) -> bool:
        if self.deaf or self.in_burst or uid not in self.strengths:
            return False
        chance = self.strengths[uid] * (1 - self._faults.miss)
        return chance == 1 or self._random.random() < chance

    def anything(self) -> bool:
        return any(map(self.probe, self.strengths))
