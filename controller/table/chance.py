"""Where the outcomes of chance come from."""

from collections.abc import Iterator
from random import Random

from controller.rules.play import TABLE, Action, Dice, Shuffle

MOST_SHUFFLES = 1000


class ChanceSource:
    """Rolls with `random`, but first gives again what an undo has voided (`kept`)."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.kept: tuple[Action, ...] = ()

    def roll(self, dice: Dice) -> tuple[str, ...]:
        return tuple(self.random.choice(faces) for faces in dice.dice)

    def outcomes(self, chance: Dice | Shuffle) -> Iterator[Action]:
        """Outcomes to try until the game takes one."""
        if kept := next((each for each in self.kept if each.verb == chance.verb), None):
            at = self.kept.index(kept)
            self.kept = self.kept[:at] + self.kept[at + 1 :]
            yield kept
        if isinstance(chance, Dice):
            yield Action(TABLE, chance.verb, self.roll(chance))
            return
        for _ in range(MOST_SHUFFLES):
            order = self.random.sample(chance.things, len(chance.things))
            yield Action(TABLE, chance.verb, tuple(order))
