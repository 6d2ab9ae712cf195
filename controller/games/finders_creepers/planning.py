"""A computer player's planning: the way to its next catch that takes the fewest actions."""

from collections.abc import Mapping
from typing import NamedTuple

from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import GATE, HAUNTED, HOLY, STACK_SIZE, Pile, minus
from controller.games.finders_creepers.view import HunterView, PlayView

SEARCH_COST = 5.0
"""About what it costs to turn up a tile that is not lying flipped anywhere."""
NO_SEARCH_COST = 100.0
"""The same, when no room is left to search."""
UNKNOWN_ROOM_COST = 7.0
"""About what it costs to find a monster whose room is forgotten."""

Fetch = tuple[float, str | None, str | None]
"""A cost, and the tile and room to begin with."""


class CatchPlan(NamedTuple):
    """The way to catch `monster`. It begins by fetching `tile` from `room`, if there is one."""

    cost: float
    monster: str
    missing: Pile
    tile: str | None = None
    room: str | None = None


class CatchPlanner:
    """Plans from one view of the game, and from `lairs`, the monsters' remembered rooms."""

    def __init__(
        self, ruleset: Ruleset, view: PlayView, me: HunterView, lairs: Mapping[str, str]
    ) -> None:
        self.ruleset = ruleset
        self.view = view
        self.me = me
        self.lairs = lairs
        haunted = (room.id for room in view.rooms if HAUNTED in room.flipped)
        self.closed = () if HOLY in me.tray else tuple(haunted)
        self._sources: dict[str, list[str]] = {}
        for room in view.rooms:
            for tile in set(room.flipped):
                self._sources.setdefault(tile, []).append(room.id)
        self._costs: dict[tuple[str, Pile, str | None], Fetch] = {}
        self.room_to_search = self._room_to_search()

    def steps(self, start: str, goal: str) -> int:
        """The actions that a walk takes, with one to expel whatever stands in the way."""
        straight = self.ruleset.distances(start)[goal] + 1
        return min(self.ruleset.distances(start, self.closed).get(goal, straight), straight)

    def best(self, biases: Mapping[str, float]) -> CatchPlan:
        """The cheapest plan, after adding each monster's bias to its cost."""
        steps_to = self.ruleset.distances(self.me.at)
        candidates = []
        for number, monster in enumerate(self.view.monsters):
            if monster.caught_by is None:
                missing, lair = lacking(self.me.tray, monster.gear), self.lairs.get(monster.id)
                least = (
                    (steps_to[lair] if lair else UNKNOWN_ROOM_COST)
                    + len(missing)
                    + biases[monster.id]
                )
                candidates.append((least, number, monster.id, missing, lair))
        found: list[tuple[float, float, int, CatchPlan]] = []
        for least, number, name, missing, lair in sorted(candidates):
            if found and least > min(found)[0]:
                break
            cost, tile, room = self._cost(self.me.at, missing, lair)
            found.append(
                (cost + biases[name], cost, number, CatchPlan(cost, name, missing, tile, room))
            )
        return min(found)[-1]

    def _room_to_search(self) -> str | None:
        """The nearest room where a Search would turn up tiles."""
        refill = len(self.view.discard)
        costs = {
            room.id: self.steps(self.me.at, room.id) - (room.stack or min(refill, STACK_SIZE)) / 3
            for room in self.view.rooms
            if room.stack or (refill and not set(room.flipped) - {HAUNTED})
        }
        return min(costs, key=costs.__getitem__, default=None)

    def route(self, goal: str) -> list[str]:
        """The spaces on the cheapest way to a room, ending with it."""
        around = self.ruleset.distances(self.me.at, self.closed)
        detour = around.get(goal) == self.steps(self.me.at, goal)
        steps = around if detour else self.ruleset.distances(self.me.at)
        way = [goal]
        while steps[way[0]] > 1:
            back = [s for s in self.ruleset.adjacent[way[0]] if steps.get(s) == steps[way[0]] - 1]
            way.insert(0, min(back, key=lambda space: (space in self.closed, space == GATE)))
        return way

    def _cost(self, at: str, missing: Pile, lair: str | None) -> Fetch:
        key = (at, missing, lair)
        if key not in self._costs:
            last_walk = self.steps(at, lair) if lair else UNKNOWN_ROOM_COST
            find = SEARCH_COST if self.room_to_search else NO_SEARCH_COST
            best: Fetch = (last_walk + find * len(missing), None, None)
            fetches = [(tile, room) for tile in missing for room in self._sources.get(tile, ())]
            for tile, room in fetches:
                cost = self.steps(at, room) + 1 + self._cost(room, minus(missing, tile), lair)[0]
                if cost <= best[0]:
                    best = (cost, tile, room)
            self._costs[key] = best
        return self._costs[key]


def lacking(tray: Pile, gear: Pile) -> Pile:
    missing = list(gear)
    for tile in tray:
        if tile in missing:
            missing.remove(tile)
    return tuple(missing)
