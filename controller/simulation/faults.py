"""What goes wrong around a game, besides what the virtual bridges do by themselves."""

from collections import Counter
from random import Random

from controller.simulation.chores import face_down
from controller.simulation.harness import BenchHarness

DEEP_STACK = 4


class FaultInjector:
    def __init__(
        self, harness: BenchHarness, random: Random, *, litter: bool, faults: bool
    ) -> None:
        self._harness = harness
        self._random = random
        self._litter = litter
        self._faults = faults

    def __call__(self) -> None:
        harness, random = self._harness, self._random
        if self._litter and random.random() < 0.03:
            harness.litter()
        if not self._faults:
            return
        if random.random() < 0.02:
            self._bury()
        if random.random() < 0.005:
            harness.stall(random.uniform(1, 3600))
        if random.random() < 0.01:
            harness.restart_within(random.uniform(0, 12))

    def _bury(self) -> None:
        lying = self._harness.pieces
        heights = Counter(lying.values())
        down = face_down(self._harness.table)
        if deep := sorted(piece for piece in down if heights[lying[piece]] >= DEEP_STACK):
            self._harness.bury(self._random.choice(deep), self._random.choice((0.0, 0.1)))
