"""What a seat knows. Monsters' rooms reach a phone only as timed reveals, never in here."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    HAUNTED,
    UNKNOWN,
    Card,
    OpenAction,
    Pile,
    Reward,
    Room,
    State,
)


class RoomView(Struct, frozen=True):
    """`stack` counts face-down tiles, and `flipped` includes Haunted Objects.

    Without phones, a room may hold a `tombstone`, which shows its `monster` while face up.
    """

    id: str
    stack: int
    flipped: Pile
    tombstone: bool
    monster: str | None


class HunterView(Struct, frozen=True):
    """`run` and `gear` count chips."""

    seat: str
    at: str
    tray: Pile
    run: int
    gear: int
    caught: Pile


class MonsterView(Struct, frozen=True):
    """One line of the monster guide."""

    id: str
    gear: Pile
    caught_by: str | None


class DieView(Struct, frozen=True):
    id: str
    face: str
    cancelled: bool


class Preferences(Struct, frozen=True):
    """A seat's choices about cancelling dice: not to be asked about chips, and no time limit."""

    skips_chips: bool
    unhurried: bool


class PlayView(Struct, frozen=True):
    """`dice` is the latest roll, `side` counts spare Haunted Objects, and `hunters` are in turn
    order. `cards` and `barred` (seat, hider) belong to the game without phones.
    """

    phase: str
    turn: str
    actions: int
    rooms: tuple[RoomView, ...]
    hunters: tuple[HunterView, ...]
    monsters: tuple[MonsterView, ...]
    discard: Pile
    side: int
    dice: tuple[DieView, ...]
    task: OpenAction | None
    reward: Reward | None
    cards: tuple[Card, ...]
    barred: tuple[tuple[str, str], ...]
    preferences: Preferences | None


def view(ruleset: Ruleset, state: State, seat: str) -> PlayView:
    catchers = {monster: hunter.seat for hunter in state.hunters for monster in hunter.caught}
    own = ruleset.hunter(state, seat) if seat in ruleset.seats else None
    return PlayView(
        phase=state.phase,
        turn=state.turn,
        actions=state.actions,
        rooms=tuple(_room(ruleset, state, room) for room in state.rooms),
        hunters=tuple(
            HunterView(each.seat, each.at, each.tray, each.run, each.gear, each.caught)
            for each in state.hunters
        ),
        monsters=tuple(
            MonsterView(monster, ruleset.combos[monster], catchers.get(monster))
            for monster in state.roster
        ),
        discard=state.discard,
        side=state.side,
        dice=tuple(
            DieView(name, die.face, die.cancelled)
            for name, die in zip(ruleset.dice, state.roll, strict=False)
        ),
        task=state.task,
        reward=state.reward,
        cards=state.cards,
        barred=state.barred,
        preferences=Preferences(own.skips_chips, own.unhurried) if own else None,
    )


def disguise(ruleset: Ruleset, state: State, random: Random) -> State:
    """A position that looks the same, with face-down tiles and hidden monsters shuffled."""
    tiles = [tile for room in state.rooms for tile in room.stack if tile != UNKNOWN]
    random.shuffle(tiles)
    lairs = [
        room
        for room in state.rooms
        if not ruleset.tombstones or (room.monster and not _face_up(state, room))
    ]
    monsters = random.sample([room.monster for room in lairs], len(lairs))
    moved = {room.id: monster for room, monster in zip(lairs, monsters, strict=True)}
    rooms = []
    for room in state.rooms:
        stack = sorted(tile if tile == UNKNOWN else tiles.pop() for tile in room.stack)
        rooms.append(replace(room, stack=tuple(stack), monster=moved.get(room.id, room.monster)))
    return replace(state, rooms=tuple(rooms))


def _face_up(state: State, room: Room) -> bool:
    return state.phase in ("tombstones", "look") or state.exposed == room.id


def _room(ruleset: Ruleset, state: State, room: Room) -> RoomView:
    haunts = [HAUNTED for haunt in state.haunts if haunt.room == room.id]
    tombstone = ruleset.tombstones and room.monster is not None
    monster = room.monster if _face_up(state, room) else None
    return RoomView(room.id, len(room.stack), (*room.flipped, *haunts), tombstone, monster)
