"""Computer players. Each scores the spaces, and heads for the best score for the distance."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from controller.games.spokjagarna.house_map import AGDA, SHED
from controller.games.spokjagarna.memory import Memory
from controller.games.spokjagarna.setup import MOST_PIPS, PIPS, Ruleset
from controller.games.spokjagarna.view import HunterView, PlayView
from controller.rules.play import Action, Shown


class Skill(NamedTuple):
    forgets: float
    strays: float
    """The chance of a move at random."""
    cunning: bool
    """Watches what others leave, borrows a vacuum in good time, and lays tripwires to hurt."""


_SKILLS = {1: Skill(0.2, 0.25, False), 2: Skill(0.04, 0.08, False), 3: Skill(0.0, 0.0, True)}
_AVERAGE_PIPS = 3.5
_CLUE_WORTH = 0.12
"""What a first clue is worth, where finding the ghost is worth 1."""
_HELP_WORTH = 0.01
_SURE = 0.99


class ComputerPlayer:
    _view: PlayView

    def __init__(self, ruleset: Ruleset, seat: str, level: int, random: Random) -> None:
        self._ruleset = ruleset
        self._player = ruleset.seats.index(seat)
        self._skill = _SKILLS[level]
        self._random = random
        self._memory = Memory(ruleset.clue_mix, self._skill.forgets, random)
        self._triangles = dict.fromkeys(ruleset.house_map.of_kind("help"), _HELP_WORTH)
        self._watching = False

    @property
    def _me(self) -> HunterView:
        return self._view.hunters[self._player]

    def see(self, shown: Shown) -> None:
        self._memory.see(shown)

    def watch(self, view: PlayView) -> None:
        if self._watching and self._skill.cunning:
            self._memory.notice(self._view, view)
        self._view, self._watching = view, True

    def choose(self, actions: Sequence[Action]) -> Action:
        first = actions[0]
        match first.verb:
            case "rolled" | "drawn" | "saw":
                return self._by_chance(actions)
            case "start-at" | "give" | "my-turn":
                return self._random.choice(actions)
            case "take" | "help":
                return first
        if first.verb == "swap":
            worth = self._worth()
            at = {hunter.seat: hunter.at for hunter in self._view.hunters}
            return max(actions, key=lambda swap: self._best_score_from(at[swap.args[0]], worth))
        return self._play_turn(actions)

    def _by_chance(self, actions: Sequence[Action]) -> Action:
        """A random answer for a real die, a real bag or an unread token."""
        remembered = self._memory.seen.get(self._me.at)
        pool = {
            "rolled": [*PIPS, *self._ruleset.clue_die],
            "drawn": list(self._ruleset.full_bag),
            "saw": [remembered] if remembered else list(self._memory.unseen(self._view).elements()),
        }[actions[0].verb]
        faces = [action for action in actions for _ in range(pool.count(action.args[0]))]
        return self._random.choice(faces or actions)

    def _play_turn(self, actions: Sequence[Action]) -> Action:
        by_verb = {action.verb: action for action in actions}
        moves = [action for action in actions if action.verb == "move"]
        if moves and self._view.pips:
            if self._random.random() < self._skill.strays:
                return self._random.choice(moves)
            worth = self._worth()
            return max(moves, key=lambda move: self._best_score_from(move.args[0], worth))
        if actions[0].verb in ("look", "ask") and self._is_worth_a_try("roll" in by_verb):
            return actions[0]
        if tripwire := self._tripwire([each for each in actions if each.verb == "tripwire"]):
            return tripwire
        if "roll" in by_verb:
            self._memory.fade()
            return by_verb["roll"]
        return by_verb["end-turn"]

    def _is_worth_a_try(self, may_roll: bool) -> bool:
        here, worth = self._me.at, self._worth()
        if not worth.get(here):
            return False
        if not may_roll:
            return True
        elsewhere = {space: each for space, each in worth.items() if space != here}
        return worth[here] >= self._best_score_from(here, elsewhere)

    def _worth(self) -> dict[str, float]:
        view, me = self._view, self._me
        ghost = self._memory.ghost_chances(view)
        best = max(ghost.values(), default=0.0)
        if me.vacuum:
            # A look at anything else would lose the vacuum.
            return {circle: chance for circle, chance in ghost.items() if chance >= best / 2}
        die = self._ruleset.clue_die
        lends = sum(face in me.clues for face in die) / len(die)
        sure = best >= _SURE
        clue = (0.8 if sure else _CLUE_WORTH) * (1 - lends) ** 2
        worth = {
            circle: clue * chance + (0.0 if sure else ghost.get(circle, 0.0))
            for circle, chance in self._memory.clue_chances(view, me.clues).items()
        }
        worth[SHED] = 1.3 * clue * len({*view.shed} - {*me.clues})
        if sure or (self._skill.cunning and best >= 0.45):
            worth[AGDA] = best * lends * (1 if sure else 2)
        if view.bag:
            worth |= self._triangles
        return {space: each for space, each in worth.items() if each}

    def _best_score_from(self, space: str, worth: Mapping[str, float]) -> float:
        """The best score for each turn of walking that can be reached from `space`."""
        steps = self._ruleset.house_map.distances(space, self._view.blocked)
        later = [
            each / (2 + steps[goal] / _AVERAGE_PIPS)
            for goal, each in worth.items()
            if steps.get(goal) and goal not in self._triangles
        ]
        later.sort()
        return worth.get(space, 0.0) / 1.5 + sum(later[-1:]) + 0.3 * sum(later[-3:-1])

    def _tripwire(self, options: Sequence[Action]) -> Action | None:
        """The tripwire that costs the others most, if it costs them more than it costs this bot."""
        if not options or not (worth := self._worth()):
            return None
        if not self._skill.cunning:
            return self._random.choice([*options, *[None] * MOST_PIPS])
        view = self._view
        ghost = self._memory.ghost_chances(view)

        def detour(hunter: HunterView, space: str) -> int:
            if hunter is self._me:
                goal = max(worth, key=worth.__getitem__)
            else:
                goal = max(ghost, key=ghost.__getitem__) if hunter.vacuum else AGDA
            far = len(self._ruleset.house_map.spaces)
            now, then = (
                self._ruleset.house_map.distances(hunter.at, blocked).get(goal, far)
                for blocked in (view.blocked, (*view.blocked, space))
            )
            return then - now

        def gain(option: Action) -> int:
            detours = [detour(hunter, option.args[0]) for hunter in view.hunters]
            own = detours.pop(self._player)
            return max(detours) - 2 * own

        best = max(options, key=gain)
        return best if gain(best) > 0 else None
