"""The deal: making a fair one, checking the players' own, and starting from it."""

from collections import Counter
from random import Random

from controller.games.finders_creepers.monsters import monsters_to_hide
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    GATE,
    GEAR,
    HAUNTED,
    HOLY,
    SIDE,
    STACK_SIZE,
    TILES,
    UNKNOWN,
    Hunter,
    Pile,
    Room,
    State,
)
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused
from controller.rules.pieces import Dealt
from controller.rules.play import TABLE, Action


def start(ruleset: Ruleset) -> State:
    return State(
        hunters=tuple(Hunter(seat) for seat in ruleset.seats),
        rooms=tuple(Room(room) for room in ruleset.rooms),
        turn=ruleset.seats[0],
        roster=tuple(ruleset.combos),
        side=ruleset.tiles[HAUNTED] - ruleset.haunted_dealt,
    )


def fair_deal(ruleset: Ruleset, random: Random) -> dict[str, Pile]:
    gear = [tile for tile in ruleset.tiles.elements() if tile in GEAR]
    random.shuffle(gear)
    bottoms = [HOLY] * ruleset.tiles[HOLY] + [HAUNTED] * ruleset.haunted_dealt
    bottoms += [gear.pop() for _ in range(len(ruleset.rooms) - len(bottoms))]
    random.shuffle(bottoms)
    lying = {
        room: (*(gear.pop() for _ in range(STACK_SIZE - 1)), bottom)
        for room, bottom in zip(ruleset.rooms, bottoms, strict=True)
    }
    if ruleset.tombstones:
        monsters = random.sample(monsters_to_hide(ruleset), len(ruleset.rooms))
        for room, monster in zip(ruleset.rooms, monsters, strict=True):
            lying[room] += (monster,) if monster in ruleset.combos else ()
    return lying | {GATE: ruleset.seats, SIDE: (HAUNTED,) * start(ruleset).side}


def check_deal(ruleset: Ruleset, dealt: Dealt) -> Action:
    """The action that records the deal. No refusal says what any one tile is."""
    stacks = {
        room: sorted(kind for kind in dealt.lying.get(room, ()) if kind in TILES)
        for room in ruleset.rooms
    }
    _check_strays(ruleset, dealt)
    _check_stacks(ruleset, stacks)
    if not dealt.vouched:
        _check_complete(ruleset, dealt, stacks)
    padded = (stack + [UNKNOWN] * (STACK_SIZE - len(stack)) for stack in stacks.values())
    return Action(TABLE, "deal", tuple(",".join(stack) for stack in padded))


def deal(builder: StepBuilder, _table: str, *stacks: str) -> None:
    """Lay out one stack for each room, given as its kinds with commas between."""
    builder.require_phase("deal")
    ruleset = builder.ruleset
    piles = [tuple(sorted(stack.split(","))) for stack in stacks]
    unseen = ruleset.tiles - Counter({HAUNTED: builder.state.side})
    known = Counter(tile for pile in piles for tile in pile if tile != UNKNOWN)
    if [len(pile) for pile in piles] != [STACK_SIZE] * len(ruleset.rooms) or known - unseen:
        raise Refused("malformed")
    builder.change(
        rooms=tuple(Room(room, pile) for room, pile in zip(ruleset.rooms, piles, strict=True)),
        unseen=tuple(sorted(unseen.elements())),
        phase="tombstones" if ruleset.tombstones else "hide",
        graves=tuple(ruleset.rooms) if ruleset.tombstones else (),
    )
    builder.announce("note", "deal")


def _check_strays(ruleset: Ruleset, dealt: Dealt) -> None:
    for place, lying in dealt.lying.items():
        for kind in lying:
            if kind in ruleset.seats and place != GATE:
                raise Refused("bad-deal", "figurine", places=(place, GATE), seat=kind)
            if kind in TILES and place not in ruleset.rooms and (kind, place) != (HAUNTED, SIDE):
                raise Refused("bad-deal", "stray", places=(place,), place=place)


def _check_stacks(ruleset: Ruleset, stacks: dict[str, list[str]]) -> None:
    for room, stack in stacks.items():
        if len(stack) > STACK_SIZE:
            raise Refused("bad-deal", "too-many", places=(room,), room=room, count=len(stack))
    counts = Counter(tile for stack in stacks.values() for tile in stack)
    if counts[HAUNTED] > ruleset.haunted_dealt:
        raise Refused("bad-deal", "haunted", count=ruleset.haunted_dealt)
    if counts - ruleset.tiles:
        raise Refused("bad-deal", "surplus")
    for room, stack in stacks.items():
        if sum(tile not in GEAR for tile in stack) > 1:
            raise Refused("bad-deal", "gear", places=(room,), room=room)
    unread = len(stacks) * STACK_SIZE - counts.total()
    if ruleset.haunted_dealt + ruleset.tiles[HOLY] - counts[HAUNTED] - counts[HOLY] > unread:
        raise Refused("bad-deal", "mix", haunted=ruleset.haunted_dealt, holy=ruleset.tiles[HOLY])


def _check_complete(ruleset: Ruleset, dealt: Dealt, stacks: dict[str, list[str]]) -> None:
    short = tuple(r for r, stack in stacks.items() if len(stack) < STACK_SIZE)
    if sensed := tuple(room for room in short if room not in dealt.blind):
        room = sensed[0]
        missing = STACK_SIZE - len(stacks[room])
        raise Refused("deal-unread", "tiles", places=sensed, room=room, count=missing)
    for seat in ruleset.seats:
        if GATE not in dealt.blind and seat not in dealt.lying.get(GATE, ()):
            raise Refused("deal-unread", "figurine", places=(GATE,), seat=seat)
    if short:
        raise Refused("deal-unread", "blind", places=short)
