"""Virtual bridges whose readers hear a tag by how strong its reply is, and obey their gain."""

from collections.abc import Iterable, Mapping

from firmware_bridge.spec import BridgeSpec
from firmware_bridge.virtual.faults import Faults
from firmware_bridge.virtual.reader import margin_for
from firmware_bridge.virtual.table import VirtualTable


class RangedTable(VirtualTable):
    """The caller works out the margins, which also take the place of `Faults.crosstalk`."""

    def __init__(self, specs: Iterable[BridgeSpec], faults: Faults, seed: int = 0) -> None:
        super().__init__(specs, faults._replace(crosstalk=0), seed)
        self._margins: dict[str, Mapping[str, float]] = {}
        for board in self._boards.values():
            board.has_fields = True

    def set_margins(self, uid: str, home: str | None, dbs: Mapping[str, float], now: float) -> None:
        """Sets a tag down on the place of the antenna `home`, or on a place with no reader.

        `dbs` are its margins at the antennas that may hear it: see `VirtualReader.set_margin`.
        """
        self._clock.now = now
        before, self._margins[uid] = self._margins.get(uid, {}), dbs
        for antenna in {**before, **dbs}:
            if self._reader(antenna).set_margin(bytes.fromhex(uid), dbs.get(antenna)):
                self._schedule_visit(antenna)
        self.tags.pop(uid, None)
        if home and home in dbs:
            self.tags[uid] = home

    def chances(self, uid: str) -> dict[str, float]:
        """The chance of a read at each antenna that can hear a tag."""
        tag = bytes.fromhex(uid)
        strengths = {name: self._reader(name).strengths for name in self._margins.get(uid, ())}
        return {name: each[tag] for name, each in strengths.items() if tag in each}

    def lift(self, uid: str, now: float) -> None:
        if uid in self._margins:
            self.set_margins(uid, None, {}, now)
            del self._margins[uid]
        super().lift(uid, now)

    def weaken(self, uid: str, chance: float, now: float) -> None:
        """The tag's reply is weakened by as much at every antenna."""
        home, dbs = self.tags[uid], self._margins[uid]
        loss = max(0.0, dbs[home] + self._reader(home).gain_db - margin_for(chance))
        self.set_margins(uid, home, {antenna: db - loss for antenna, db in dbs.items()}, now)
