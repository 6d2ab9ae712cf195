"""An antenna, the tags that lie on it, and all that makes them hard to hear."""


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
    def __init__(self, uid: str, strength: float, smart: bool) -> None:
        self.uid = bytes.fromhex(uid)
        self.strength = strength
        self.smart = smart


class Antenna:
    """The three rates may be set at any time.

    `miss_rate` is the chance that a tag sleeps through a request, `garble_rate` that a reply
    arrives damaged, and `noise_rate` that a silence sounds like a collision.
    """

    def __init__(self, seed: int = 0) -> None:
        self.miss_rate = 0.0
        self.garble_rate = 0.0
        self.noise_rate = 0.0
        self.field = False
        self.air_us = 0
        self.clashes = 0
        self.random = SeededRandom(seed)
        self._tags: dict[str, Tag] = {}
        self._neighbours: dict[Antenna, float] = {}

    def put(self, uid: str, strength: float = 1.0, smart: bool = False) -> None:
        """Lay a tag down. `strength` is its chance of answering, which is low deep in a stack.

        A `smart` tag, such as a bus card, also speaks ISO 14443-4.
        """
        self._tags[uid] = Tag(uid, strength, smart)

    def take(self, uid: str) -> None:
        del self._tags[uid]

    def uids(self) -> list[str]:
        return sorted(self._tags)

    def beside(self, other: "Antenna", crosstalk: float = 0.0) -> None:
        """Make neighbours, which jam each other and hear each other's tags with this chance."""
        self._neighbours[other] = crosstalk
        other._neighbours[self] = crosstalk

    def switch(self, on: bool) -> None:
        if on and not self.field and self._jammed():
            self.clashes += 1
        self.field = on

    def in_reach(self) -> list[Tag]:
        """Every tag that the field may power."""
        return [tag for tag, _ in self._chances()]

    def awake(self) -> list[Tag]:
        """The tags that catch this one request."""
        caught = 1 - self.miss_rate
        return [tag for tag, chance in self._chances() if self.random.chance(chance * caught)]

    def garbles(self) -> bool:
        return self.random.chance(self.garble_rate)

    def has_noise(self) -> bool:
        return self.random.chance(self.noise_rate)

    def _chances(self) -> list[tuple[Tag, float]]:
        if not self.field or self._jammed():
            return []
        chances = [(self._tags[uid], self._tags[uid].strength) for uid in self.uids()]
        for other, crosstalk in self._neighbours.items():
            if crosstalk:
                strays = [other._tags[uid] for uid in other.uids() if uid not in self._tags]
                chances += [(tag, tag.strength * crosstalk) for tag in strays]
        return chances

    def _jammed(self) -> bool:
        return any(other.field for other in self._neighbours)
