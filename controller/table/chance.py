"""Where the outcomes of chance come from."""

from collections.abc import Iterator
from random import Random

from controller.rules.play import TABLE, Action, Dice, Shuffle

MOST_SHUFFLES = 1000


class ChanceSource:
    """Rolls and shuffles with `random`. Stories and benchmarks override `roll`."""

    def __init__(self, random: Random) -> None:
        self.random = random

    def roll(self, dice: Dice) -> tuple[str, ...]:
        return tuple(self.random.choice(faces) for faces in dice.dice)

    def outcomes(self, chance: Dice | Shuffle) -> Iterator[Action]:
        """Outcomes to try until the game takes one."""
        if isinstance(chance, Dice):
            yield Action(TABLE, chance.verb, self.roll(chance))
            return
        for _ in range(MOST_SHUFFLES):
            order = self.random.sample(chance.things, len(chance.things))
            yield Action(TABLE, chance.verb, tuple(order))
