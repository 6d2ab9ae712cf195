"""Moving tiles between rooms and trays, and recording face-down tiles as they are turned up."""

from msgspec.structs import replace

from controller.games.finders_creepers import flow
from controller.games.finders_creepers.state import (
    DISCARD,
    HAUNTED,
    STACK_SIZE,
    TRAY_SIZE,
    UNKNOWN,
    OpenAction,
    Room,
    State,
    haunted_rooms,
    minus,
    plus,
    tray_of,
)
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused
from controller.rules.play import TABLE


def take_flipped(builder: StepBuilder, seat: str, room: Room, tile: str, given: str | None) -> None:
    """Move a flipped tile to a tray. A full tray leaves `given` in its place."""
    tray, here = builder.hunter(seat).tray, (room.id,)
    if tile == HAUNTED and room.id in haunted_rooms(builder.state):
        raise Refused("not-collectable", places=here)
    if tile not in room.flipped:
        raise Refused("not-here", places=here, tile=tile, room=room.id)
    flipped, places = minus(room.flipped, tile), (room.id, tray_of(seat))
    if given is None:
        if len(tray) >= TRAY_SIZE:
            raise Refused("tray-full", places=(tray_of(seat),))
        builder.announce("take", "collect", seat, places, (tile,), tile=tile, room=room.id)
    else:
        if len(tray) < TRAY_SIZE:
            raise Refused("tray-not-full")
        if given not in tray:
            raise Refused("not-here", "tray", tile=given)
        if given == tile:
            raise Refused("no-change")
        tray, flipped = minus(tray, given), plus(flipped, given)
        builder.announce(
            "take", "swap", seat, places, (tile,), tile=tile, given=given, room=room.id
        )
    builder.change_hunter(seat, tray=plus(tray, tile))
    builder.change_room(room.id, flipped=flipped)


def begin_draw(builder: StepBuilder, seat: str, room: Room, *, may_swap: bool) -> None:
    if not room.stack:
        raise Refused("not-here", "stack", places=(room.id,), room=room.id)
    if len(builder.hunter(seat).tray) >= TRAY_SIZE and not may_swap:
        raise Refused("tray-full", places=(tray_of(seat),))
    builder.change(task=OpenAction("draw", seat, room.id))
    builder.announce("note", "draw", seat, (room.id,), room=room.id)


def drawn(builder: StepBuilder, seat: str, tile: str) -> None:
    room = _require_task(builder, seat, "draw").room
    _turn_up(builder, room, tile)
    if tile != HAUNTED:
        tray = plus(builder.hunter(seat).tray, tile)
        builder.change_hunter(seat, tray=tray)
        builder.change(drawn=tile)
        builder.announce("take", "drawn", seat, (room, tray_of(seat)), (tile,), tile=tile)
        if len(tray) > TRAY_SIZE:
            builder.change(task=OpenAction("give", seat, room))
        else:
            _finish_draw(builder)
    elif builder.state.reward:
        builder.change_room(room, stack=plus(builder.room(room).stack, HAUNTED))
        builder.change(unseen=plus(builder.state.unseen, HAUNTED), task=None)
        builder.announce("boo", "drawn-again", seat, (room,), (HAUNTED,), room=room)
    else:
        flow.add_haunt(builder, room, revealed=True)
        builder.announce("boo", "drawn-haunted", seat, (room,), (HAUNTED,), room=room)
        flow.finish_action(builder)


def give(builder: StepBuilder, seat: str, tile: str) -> None:
    room = _require_task(builder, seat, "give").room
    tray = builder.hunter(seat).tray
    if tile not in tray:
        raise Refused("not-here", "tray", tile=tile)
    if tile == builder.state.drawn and tray.count(tile) == 1:
        raise Refused("already-revealed")
    builder.change_hunter(seat, tray=minus(tray, tile))
    builder.change_room(room, flipped=plus(builder.room(room).flipped, tile))
    builder.announce("take", "give", seat, (tray_of(seat), room), (tile,), tile=tile, room=room)
    _finish_draw(builder)


def flip_stack(builder: StepBuilder, seat: str, room: Room) -> None:
    known = tuple(tile for tile in room.stack if tile != UNKNOWN)
    key = "search" if known else "search-unread"
    builder.announce("search", key, seat, (room.id,), known, room=room.id, tiles=known)
    for tile in known:
        _flip(builder, room.id, tile)
    _await_flips(builder, seat, room.id)


def flipped(builder: StepBuilder, seat: str, tile: str) -> None:
    room = _require_task(builder, seat, "flip").room
    _flip(builder, room, tile)
    builder.announce("search", "flipped", seat, (room,), (tile,), tile=tile, room=room)
    _await_flips(builder, seat, room)


def begin_refill(builder: StepBuilder, seat: str, room: Room) -> None:
    pile = builder.state.discard
    if len(pile) > STACK_SIZE:
        builder.change(task=OpenAction("refill", seat, room.id, STACK_SIZE))
        builder.announce("search", "refill", seat, (room.id,), room=room.id)
    else:
        builder.change(discard=())
        builder.change_room(room.id, flipped=pile)
        builder.announce("search", "refill-all", seat, (room.id,), pile, room=room.id, tiles=pile)


def refill(builder: StepBuilder, seat: str, tile: str) -> None:
    task = _require_task(builder, seat, "refill")
    if tile not in builder.state.discard:
        raise Refused("not-here", "discard", tile=tile)
    rest = replace(task, count=task.count - 1) if task.count > 1 else None
    builder.change(discard=minus(builder.state.discard, tile), task=rest)
    builder.change_room(task.room, flipped=plus(builder.room(task.room).flipped, tile))
    builder.announce(
        "take", "refilled", seat, (DISCARD, task.room), (tile,), tile=tile, room=task.room
    )


def exchange(builder: StepBuilder, _table: str, *words: str) -> None:
    """Face-down tiles have changed rooms by accident, and each stack is as high as before.

    Nobody can tell them apart, so they stay. The words are each tile, its old room and its new.
    """
    tiles, sources, targets = words[::3], words[1::3], words[2::3]
    if not words or len(words) % 3 or sorted(sources) != sorted(targets):
        raise Refused("malformed")
    for tile, source in zip(tiles, sources, strict=True):
        if tile not in builder.room(source).stack:
            raise Refused("not-now")
        builder.change_room(source, stack=minus(builder.room(source).stack, tile))
    for tile, target in zip(tiles, targets, strict=True):
        builder.change_room(target, stack=plus(builder.room(target).stack, tile))
    builder.announce("note", "exchange", TABLE, tuple(sorted(set(sources))))


def learn(builder: StepBuilder, _table: str, room: str, tile: str) -> None:
    """A reader has at last seen one of a stack's unknown tiles."""
    stack = builder.room(room).stack
    if UNKNOWN not in stack or not unplaced(builder.state, tile):
        raise Refused("not-now")
    builder.change_room(room, stack=plus(minus(stack, UNKNOWN), tile))


def unplaced(state: State, tile: str) -> bool:
    """Whether some face-down tile of this kind has not been located in any stack."""
    return state.unseen.count(tile) > sum(room.stack.count(tile) for room in state.rooms)


def _require_task(builder: StepBuilder, seat: str, kind: str) -> OpenAction:
    task = builder.state.task
    if task is None or task.kind != kind:
        raise Refused("not-now")
    builder.require_seat(seat, task.seat)
    return task


def _finish_draw(builder: StepBuilder) -> None:
    if reward := builder.state.reward:
        flow.reward(builder, reward.seat, reward.tiles - 1)
    else:
        flow.finish_action(builder)


def _flip(builder: StepBuilder, room: str, tile: str) -> None:
    _turn_up(builder, room, tile)
    if tile == HAUNTED:
        flow.add_haunt(builder, room, revealed=True)
    else:
        builder.change_room(room, flipped=plus(builder.room(room).flipped, tile))


def _await_flips(builder: StepBuilder, seat: str, room: str) -> None:
    if unread := len(builder.room(room).stack):
        builder.change(task=OpenAction("flip", seat, room, unread))
    else:
        flow.finish_action(builder)


def _turn_up(builder: StepBuilder, room: str, tile: str) -> None:
    """Take a tile out of a room's stack, believing the players about its kind.

    Refusing a kind that the stack does not hold would give its contents away. So if the stack lacks
    it, one of the stack's tiles changes places with such a tile from another room.
    """
    state, stack = builder.state, builder.room(room).stack
    if tile not in state.unseen:
        raise Refused("not-here", "unseen", tile=tile)
    taken = tile if tile in stack else UNKNOWN if UNKNOWN in stack else stack[0]
    if taken != tile and not unplaced(state, tile):
        other = next(each for each in state.rooms if tile in each.stack)
        builder.change_room(other.id, stack=plus(minus(other.stack, tile), taken))
    builder.change_room(room, stack=minus(stack, taken))
    builder.change(unseen=minus(state.unseen, tile))
