"""Computer players. The levels differ in how much they remember, and in how well they choose."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple

from controller.games.finders_creepers.planning import CatchPlan, CatchPlanner, lacking
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import GATE, HAUNTED, HOLY, TOP, TRAY_SIZE
from controller.games.finders_creepers.view import HunterView, PlayView
from controller.rules.play import Action, Shown

Wish = tuple[str, ...]
"""A verb and its words. A bot takes the first of its wishes that is legal."""


class Skill(NamedTuple):
    """`memory` is how many monsters a bot remembers; `blur`, how far off its costs can be."""

    memory: int
    blur: float
    uses_chips: bool


LEVELS = {1: Skill(2, 6.0, False), 2: Skill(4, 3.0, True), 3: Skill(1000, 0.0, True)}


class ComputerPlayer:
    def __init__(self, ruleset: Ruleset, seat: str, level: int, random: Random) -> None:
        self._ruleset = ruleset
        self._seat = seat
        self._skill = LEVELS[level]
        self._random = random
        self._view: PlayView
        self._me = HunterView(seat, GATE, (), 0, 0, ())
        self._lairs: dict[str, str] = {}
        # Fixed for the game, so that a bot's mistakes do not make it change its mind.
        self._biases = {monster: random.uniform(0, self._skill.blur) for monster in ruleset.combos}
        self._last = Action(seat, "")
        self._tops_drawn: list[str] = []
        self._scanned: set[str] = set()

    def see(self, shown: Shown) -> None:
        """Keep in mind the monsters that are nearest to being caught, and then the latest."""
        rooms = {room for room, _ in shown}
        lairs = {monster: room for room, monster in self._random.sample(shown, len(shown))}
        for monster, room in self._lairs.items():
            if room not in rooms:
                lairs.setdefault(monster, room)
        tray, combos = self._me.tray, self._ruleset.combos
        kept = sorted(lairs, key=lambda monster: len(lacking(tray, combos[monster])))
        self._lairs = {monster: lairs[monster] for monster in kept[: self._skill.memory]}

    def watch(self, view: PlayView) -> None:
        self._view = view
        self._me = next(hunter for hunter in view.hunters if hunter.seat == self._seat)
        for monster in view.monsters:
            if monster.caught_by:
                self._lairs.pop(monster.id, None)
        if face_up := tuple((room.id, room.monster) for room in view.rooms if room.monster):
            self.see(face_up)

    def choose(self, actions: Sequence[Action]) -> Action:
        legal = {(action.verb, *action.args): action for action in actions}
        wished = (legal[wish] for wish in self._wishes(actions) if wish in legal)
        self._last = choice = next(wished, actions[0])
        if choice.verb == "catch":
            self._lairs.pop(choice.args[0], None)
        if choice.verb == "scan":
            self._scanned.update((self._me.at, *self._ruleset.adjacent[self._me.at]))
        if choice.verb == "take":
            self._tops_drawn.append(choice.args[0])
        elif choice.verb != "drawn":
            self._tops_drawn.clear()
        return choice

    def _wishes(self, actions: Sequence[Action]) -> Iterator[Wish]:
        view, verb = self._view, actions[0].verb
        if verb in ("face", "drawn", "flipped", "refill", "lay"):
            yield self._at_random([action for action in actions if action.verb == verb])
        if view.phase == "cancel":
            yield from self._cancel()
        if view.phase not in ("actions", "discard", "reward"):
            return
        if all(action.verb in ("end-turn", "prefer") for action in actions):
            yield ("end-turn",)
        planner = CatchPlanner(self._ruleset, view, self._me, self._lairs)
        plan = planner.best(self._biases)
        yield from ((word, tile) for word in ("give", "discard") for tile in self._spares(plan))
        if view.reward:
            yield from self._reward(plan)
        else:
            yield from self._turn(planner, plan)
            yield ("end-turn",)

    def _at_random(self, actions: Sequence[Action]) -> Wish:
        """A random answer for a real die or a face-down tile, when no person gives one."""
        if actions[0].verb == "face":
            die = list(self._ruleset.dice.values())[len(self._view.dice)]
            return ("face", self._random.choice(die))
        action = self._random.choice(actions)
        return (action.verb, *action.args)

    def _cancel(self) -> Iterator[Wish]:
        own_roll = self._view.turn == self._seat
        for icon in (HAUNTED, "discard") if own_roll else ("gear", "run"):
            yield ("cancel", icon)
        yield ("pass",)

    def _spares(self, plan: CatchPlan) -> list[str]:
        """The tray's tiles, those that the plan can best do without first."""
        spare = lacking(self._ruleset.combos[plan.monster], self._me.tray)
        return [*sorted(spare, key=lambda tile: tile == HOLY), *self._me.tray]

    def _picks(self, plan: CatchPlan, tile: str) -> list[Wish]:
        if len(self._me.tray) < TRAY_SIZE:
            return [(tile,)]
        return [(tile, spare) for spare in self._spares(plan)]

    def _reward(self, plan: CatchPlan) -> Iterator[Wish]:
        rooms = self._view.rooms
        for tile in plan.missing:
            for pick in self._picks(plan, tile):
                yield from (("take", room.id, *pick) for room in rooms)
        if len(self._me.tray) < TRAY_SIZE:
            yield from (("take", r.id, TOP) for r in rooms if r.id not in self._tops_drawn)
        yield ("done",)
        yield ("banish", self._lairs.get(plan.monster, GATE))

    def _turn(self, planner: CatchPlanner, plan: CatchPlan) -> Iterator[Wish]:
        me, lair = self._me, self._lairs.get(plan.monster)
        if not plan.missing:
            if lair is None:
                yield from self._look_for_monsters(planner)
            else:
                yield from self._go(planner, lair, ("catch", plan.monster))
            return
        if me.gear and self._skill.uses_chips:
            yield from self._use_gear_chip(planner, plan)
        if plan.tile and plan.room:
            picks = self._picks(plan, plan.tile)
            yield from self._go(planner, plan.room, *(("collect", *pick) for pick in picks))
        elif planner.room_to_search:
            yield from self._go(planner, planner.room_to_search, ("search",))
        elif self._view.discard and len(me.tray) < TRAY_SIZE:
            yield from self._clear_a_room(planner)

    def _clear_a_room(self, planner: CatchPlanner) -> Iterator[Wish]:
        """Empty a room, so that a Search refills it. Used when no room is left to search."""
        left = {r.id: [t for t in r.flipped if t != HAUNTED] for r in self._view.rooms}
        room = min(left, key=lambda r: (len(left[r]), planner.steps(self._me.at, r)))
        yield from self._go(planner, room, *(("collect", tile) for tile in left[room]))

    def _use_gear_chip(self, planner: CatchPlanner, plan: CatchPlan) -> Iterator[Wish]:
        """Spend the chip on the missing tile that is the longest walk away."""
        walks = []
        for tile in plan.missing:
            rooms = [room.id for room in self._view.rooms if tile in room.flipped]
            if rooms:
                walks.append((*min((planner.steps(self._me.at, r), r) for r in rooms), tile))
        for steps, room, tile in sorted(walks, reverse=True):
            if steps:
                yield from (("gear", room, *pick) for pick in self._picks(plan, tile))

    def _look_for_monsters(self, planner: CatchPlanner) -> Iterator[Wish]:
        ruleset = self._ruleset
        if self._scanned >= ruleset.rooms.keys():
            self._scanned.clear()
        news = {
            room: len({room, *ruleset.adjacent[room]} - {GATE} - self._scanned)
            for room in ruleset.rooms
        }
        room = min(
            filter(news.get, news), key=lambda r: planner.steps(self._me.at, r) - news[r] / 2
        )
        yield from self._go(planner, room, ("scan",))

    def _go(self, planner: CatchPlanner, goal: str, *there: Wish) -> Iterator[Wish]:
        me = self._me
        if me.at == goal:
            yield from there
            return
        if me.run and self._skill.uses_chips and planner.steps(me.at, goal) > 1:
            yield ("run", goal)
        route = planner.route(goal)
        # Never walk or push twice in a row: the table takes the second as replacing the first.
        if self._last.verb != "move":
            clear = takewhile(lambda space: space not in planner.closed, route)
            yield from (("move", space) for space in reversed(list(clear)))
        if route[0] in planner.closed and self._last.verb != "expel":
            rivals = {hunter.at for hunter in self._view.hunters if hunter is not me}
            exits = sorted(
                self._ruleset.adjacent[route[0]], key=lambda r: (r in route, r not in rivals)
            )
            yield from (("expel", route[0], room) for room in exits)
