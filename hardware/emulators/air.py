"""An antenna, the tags that lie on it, and all that makes them hard to hear."""

# All three are assumed: nobody has published such measurements for these chips.
# The weakest reply that a receiver hears at its default gain. A lone tag on the coil gives 1.
_SENSITIVITY = 0.02
# A reply that is this many times as strong as all the others together is decoded cleanly.
_CAPTURE_RATIO = 2
# How strong a tag on a neighbouring antenna is here, against its strength there.
_NEIGHBOUR_SIGNAL = 0.04


class SeededRandom:
    """Seeded chance that rolls alike under CPython and MicroPython, which has no `Random`."""

    def __init__(self, seed: int) -> None:
        self._state = (seed * 0x9E3779B1 + 0x7F4A7C15) & 0xFFFFFFFF or 1

    def below(self, limit: int) -> int:
        state = self._state
        state ^= state << 13 & 0xFFFFFFFF
        state ^= state >> 17
        state ^= state << 5 & 0xFFFFFFFF
        self._state = state
        return state * limit >> 32

    def chance(self, rate: float) -> bool:
        return rate >= 1 or (rate > 0 and self.below(1_000_000) < rate * 1_000_000)


class Tag:
    def __init__(self, uid: str, strength: float, smart: bool, signal: float) -> None:
        self.uid = bytes.fromhex(uid)
        self.signal = signal
        self.strength = strength
        self.smart = smart


class Antenna:
    """The rates, `foreign_field` and `power_up_us` may be set at any time.

    `miss_rate` is the chance that a tag sleeps through a request, `garble_rate` that a reply
    arrives damaged, and `noise_rate` that a silence sounds like a collision. `foreign_field` is
    a phone or another reader nearby. `power_up_us` is how long ISO 15693 tags take to start.
    The chip sets `gain_db`, relative to its default.
    """

    def __init__(self, seed: int = 0) -> None:
        self.miss_rate = 0.0
        self.garble_rate = 0.0
        self.noise_rate = 0.0
        self.foreign_field = False
        self.power_up_us = 1_000
        self.gain_db = 0
        self.field = False
        self.air_us = 0
        self.clashes = 0
        self.random = SeededRandom(seed)
        self._tags: dict[str, Tag] = {}
        self._neighbours: dict[Antenna, tuple[float, float]] = {}

    def put(
        self, uid: str, strength: float = 1.0, smart: bool = False, signal: float = 1.0
    ) -> None:
        """Lay a tag down. `strength` is its chance of answering, which is low deep in a stack.

        `signal` is how loud its reply is. A `smart` tag, such as a bus card, also speaks
        ISO 14443-4.
        """
        self._tags[uid] = Tag(uid, strength, smart, signal)

    def take(self, uid: str) -> None:
        del self._tags[uid]

    def uids(self) -> list[str]:
        return sorted(self._tags)

    def beside(
        self, other: "Antenna", crosstalk: float = 0.0, signal: float = _NEIGHBOUR_SIGNAL
    ) -> None:
        """Make neighbours, which jam each other and hear each other's tags with this chance."""
        self._neighbours[other] = (crosstalk, signal)
        other._neighbours[self] = (crosstalk, signal)

    def switch(self, on: bool) -> None:
        if on and not self.field and self.in_other_field():
            self.clashes += 1
        self.field = on

    def in_reach(self) -> list[Tag]:
        """Every tag that the field may power."""
        return [tag for tag, _ in self._chances()]

    def awake(self) -> list[Tag]:
        """The tags that catch this one request."""
        caught = 1 - self.miss_rate
        return [tag for tag, chance in self._chances() if self.random.chance(chance * caught)]

    def audible(self, tags: list[Tag]) -> list[Tag]:
        """Those whose replies are loud enough for the receiver's gain."""
        weakest = _SENSITIVITY / 10 ** (self.gain_db / 20)
        return [tag for tag in tags if self._signal(tag) >= weakest]

    def capture(self, tags: list[Tag]) -> list[Tag]:
        """Of tags that reply at once: the one that drowns the others out, or else all of them."""
        total = sum(self._signal(tag) for tag in tags)
        loud = [t for t in tags if self._signal(t) >= _CAPTURE_RATIO * (total - self._signal(t))]
        return loud or tags

    def in_other_field(self) -> bool:
        return self.foreign_field or any(other.field for other in self._neighbours)

    def garbles(self) -> bool:
        return self.random.chance(self.garble_rate)

    def has_noise(self) -> bool:
        return self.random.chance(self.noise_rate)

    def _chances(self) -> list[tuple[Tag, float]]:
        if not self.field or self.in_other_field():
            return []
        chances = [(self._tags[uid], self._tags[uid].strength) for uid in self.uids()]
        for other, (crosstalk, _) in self._neighbours.items():
            if crosstalk:
                strays = [other._tags[uid] for uid in other.uids() if uid not in self._tags]
                chances += [(tag, tag.strength * crosstalk) for tag in strays]
        return chances

    def _signal(self, tag: Tag) -> float:
        for other, (_, signal) in self._neighbours.items():
            if tag in other._tags.values():
                return tag.signal * signal
        return tag.signal
