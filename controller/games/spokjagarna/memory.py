"""What a computer player believes lies under the tokens, from its own looks and other people's."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from controller.games.spokjagarna.data import CLUES, GHOST
from controller.games.spokjagarna.view import HunterView, PlayView
from controller.rules.play import Shown


class Memory:
    """`forgets` is the chance, each turn, of forgetting each token that it has seen."""

    def __init__(self, mix: Mapping[str, int], forgets: float, random: Random) -> None:
        self._mix = mix
        self._forgets = forgets
        self._random = random
        self._suspicion: dict[str, float] = {}
        self.seen: dict[str, str] = {}

    def see(self, shown: Shown) -> None:
        self.seen.update(shown)

    def fade(self) -> None:
        self.seen = {
            circle: kind
            for circle, kind in self.seen.items()
            # The ghost is forgotten a quarter as often as other tokens.
            if self._random.random() >= self._forgets / (4 if kind == GHOST else 1)
        }

    def notice(self, before: PlayView, after: PlayView) -> None:
        """Draw conclusions from a token that somebody looked at and left."""
        for was, now in zip(before.hunters, after.hunters, strict=True):
            if now.looked and not was.looked and now.at in after.tokens:
                odds = 0.0 if was.vacuum else 1 / self._chance_of_leaving(after, now)
                self._suspicion[now.at] = self._suspicion.get(now.at, 1.0) * odds

    def _chance_of_leaving(self, view: PlayView, hunter: HunterView) -> float:
        """How likely it is that a token other than the ghost was of no use to them."""
        hidden = self.unseen(view)
        del hidden[GHOST]
        useless = hidden["blank"] + sum(hidden[clue] for clue in hunter.clues)
        return (useless + 1) / (hidden.total() + 1)

    def unseen(self, view: PlayView) -> Counter[str]:
        """The kinds that lie under the tokens which it does not remember."""
        known = [*view.shed, *(clue for hunter in view.hunters for clue in hunter.clues)]
        known += [self.seen[circle] for circle in view.tokens if circle in self.seen]
        return Counter(self._mix) - Counter(known)

    def ghost_chances(self, view: PlayView) -> dict[str, float]:
        odds = {circle: 1.0 for circle in view.tokens if self.seen.get(circle) == GHOST}
        if not odds:
            odds = {c: self._suspicion.get(c, 1.0) for c in view.tokens if c not in self.seen}
        if not any(odds.values()):  # It has been misled, by a token that was entered wrongly.
            self.seen, self._suspicion = {}, {}
            odds = dict.fromkeys(view.tokens, 1.0)
        total = sum(odds.values())
        return {circle: each / total for circle, each in odds.items()}

    def clue_chances(self, view: PlayView, held: tuple[str, ...]) -> dict[str, float]:
        """For each token, the chance that it is a clue which is not among `held`."""
        wanted = [clue for clue in CLUES if clue not in held]
        hidden = self.unseen(view)
        chance = sum(hidden[clue] for clue in wanted) / max(hidden.total(), 1)
        return {
            circle: float(self.seen[circle] in wanted) if circle in self.seen else chance
            for circle in view.tokens
        }
