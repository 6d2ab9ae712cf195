"""Reads the tiles that go between rooms and trays: collects, swaps, rewards, draws and refills."""

from collections.abc import Iterator
from typing import NamedTuple

from controller.games.finders_creepers.choices import act
from controller.games.finders_creepers.moved_pieces import Interpretation, MovedPieces, reading
from controller.games.finders_creepers.state import (
    DISCARD,
    STACK_SIZE,
    TILE_BACK,
    TOP,
    TRAY_SIZE,
    UNKNOWN,
    Hunter,
    OpenAction,
    tray_of,
)
from controller.games.finders_creepers.step_builder import out_of_turn
from controller.rules.errors import Refused
from controller.rules.pieces import Objection, Reading, Shift
from controller.rules.play import TABLE, Action
from controller.rules.words import say


class TakeOption(NamedTuple):
    """One way to take a tile from a room: a `verb`, with the `words` that precede the tile.

    `walk` holds the move that must come first, if the hunter is not in that room yet.
    """

    verb: str
    words: tuple[str, ...] = ()
    walk: tuple[Action, ...] = ()

    def action(self, seat: str, *tiles: str) -> Action:
        return act(seat, self.verb, *self.words, *tiles)


def read(moved: MovedPieces, shift: Shift) -> Iterator[Interpretation]:
    rooms, task = moved.ruleset.rooms, moved.state.task
    if task and (answers := list(_for_task(moved, task, shift))):
        yield from answers
        return
    if shift.back:
        yield from _face_down(moved, shift)
        return
    for room in (shift.source, *shift.or_from):
        if room in rooms and shift.kind in moved.ruleset.room(moved.state, room).flipped:
            yield from _face_up(moved, shift, room)
    if shift.source is None:
        yield from _newly_read(moved, shift)
    if shift.target in rooms:
        yield from _laid_in_room(moved, shift, shift.target)


def _taker(moved: MovedPieces, shift: Shift) -> Hunter | None:
    """Whose tray the tile has reached, or may have."""
    state = moved.state
    if shift.target:
        return moved.trays.get(shift.target)
    tray = tray_of(state.reward.seat if state.reward else state.turn)
    return moved.trays[tray] if tray in moved.blind else None


def _take_options(moved: MovedPieces, hunter: Hunter, room: str) -> list[TakeOption]:
    state = moved.state
    if state.reward:
        return [TakeOption("take", (room,))]
    if hunter.at == room or (hunter.seat, "actions") != (state.turn, state.phase):
        return [TakeOption("collect")]
    ways = [TakeOption("gear", (room,))] if hunter.gear else []
    if moved.figurine and moved.walked_to != room:
        ways.append(TakeOption("collect", (), (act(hunter.seat, "move", room),)))
    return ways


def _with_walk(moved: MovedPieces, way: TakeOption, found: Reading) -> Reading:
    """Add the option's walk before the reading's actions.

    If the figurine has not been set down yet, the reading is only half done, because the hunter may
    be going somewhere else.
    """
    found = found._replace(actions=(*way.walk, *found.actions))
    if way.walk and not moved.walked_to:
        return found._replace(question=say("half.walk", seat=moved.hunter.seat), extent="half")
    # A detour to fetch the tile and a Gear chip look the same, so the player must say which.
    if way.walk and moved.hunter.gear:
        return found._replace(asks="always")
    return found


def _face_up(moved: MovedPieces, shift: Shift, room: str) -> Iterator[Interpretation]:
    hunter = _taker(moved, shift)
    if hunter is None:
        if shift.target:
            yield Objection(shift, Refused("tile-stays"))
        return
    seat, tray = hunter.seat, hunter.tray
    ways = _take_options(moved, hunter, room)
    if not ways and shift.target:
        yield Objection(shift, Refused("not-here", "reach", seat=seat, room=room))
    # Tiles of one kind are interchangeable, so keep one given tile of each kind.
    gifts = {
        other.kind: other
        for other in moved.shifts
        if other.came_from(tray_of(seat)) and other.kind in tray and moved.may_be_at(other, room)
    }
    gifts.pop(shift.kind, None)
    for way in ways:
        if len(tray) < TRAY_SIZE:
            yield _with_walk(moved, way, reading(way.action(seat, shift.kind), shift))
            continue
        for gift in gifts.values():
            swap = way.action(seat, shift.kind, gift.kind)
            yield _with_walk(moved, way, reading(swap, shift, gift))
        if not gifts:
            spare = next((tile for tile in tray if tile != shift.kind), None)
            swap = way.action(seat, shift.kind, *([spare] if spare else []))
            text = say("half.give", seat=seat, room=room)
            yield Reading((*way.walk, swap), (shift,), text, "half")


def _face_down(moved: MovedPieces, shift: Shift) -> Iterator[Interpretation]:
    """Read a moved face-down tile. The result must not depend on its kind, which is secret."""
    hunter = _taker(moved, shift)
    if hunter and shift.source and (shift.target or _is_only_one_lifted(moved, shift)):
        yield from _draws(moved, shift, hunter, shift.source)
    elif shift.target:
        yield Objection(shift, Refused("tile-stays"))


def _draws(moved: MovedPieces, shift: Shift, hunter: Hunter, room: str) -> Iterator[Interpretation]:
    ways = _take_options(moved, hunter, room)
    if not ways and shift.target:
        yield Objection(shift, Refused("not-here", "reach", seat=hunter.seat, room=room))
    for way in ways:
        if way.verb == "gear" and len(hunter.tray) >= TRAY_SIZE and shift.target:
            yield Objection(shift, Refused("tray-full", "gear"))
            continue
        swapping = way.verb == "collect" and len(hunter.tray) >= TRAY_SIZE
        draw = act(hunter.seat, "swap-top") if swapping else way.action(hunter.seat, TOP)
        yield _with_walk(moved, way, reading(draw, shift, room=room)._replace(extent="opening"))


def exchange(moved: MovedPieces) -> Reading | None:
    """Read face-down tiles that have changed rooms, and left each room with as many as it had."""
    rooms = moved.ruleset.rooms
    astray = [s for s in moved.shifts if s.back == TILE_BACK and s.target in rooms]
    if not (cycles := _cycles(astray)):
        return None
    words = (word for s in cycles for word in (s.kind, s.source or "", s.target or ""))
    return Reading((Action(TABLE, "exchange", tuple(words)),), cycles, say("event.exchange"))


def _cycles(shifts: list[Shift]) -> tuple[Shift, ...]:
    """The shifts that form closed loops of rooms."""
    found: list[Shift] = []
    rest = sorted(shifts, key=lambda shift: (shift.source or "", shift.target or ""))
    path: list[Shift] = []
    while rest or path:
        onward = next((s for s in rest if not path or s.source == path[-1].target), None)
        if onward is None:
            path.pop()
            continue
        rest.remove(onward)
        path.append(onward)
        sources = [shift.source for shift in path]
        if onward.target in sources:
            start = sources.index(onward.target)
            found += path[start:]
            del path[start:]
    return tuple(found)


def _is_only_one_lifted(moved: MovedPieces, shift: Shift) -> bool:
    """Whether no other face-down tile has left the stack. If one has, either could be the top."""
    return sum(s.back == shift.back and s.source == shift.source for s in moved.shifts) == 1


def _newly_read(moved: MovedPieces, shift: Shift) -> Iterator[Interpretation]:
    """Read a tag seen for the first time as one of the stacks' `unknown` tiles."""
    ruleset, state = moved.ruleset, moved.state
    unread = [room.id for room in state.rooms if UNKNOWN in room.stack]
    if shift.target in unread:
        learn = Action(TABLE, "learn", (shift.target, shift.kind))
        yield Reading((learn,), (shift,), say("ask.learn", room=shift.target))
    elif hunter := _taker(moved, shift):
        anywhere = state.reward or ruleset.hunter(state, hunter.seat).gear
        for room in unread:
            if anywhere or room == hunter.at:
                yield from _draws(moved, shift, hunter, room)


def _laid_in_room(moved: MovedPieces, shift: Shift, target: str) -> Iterator[Interpretation]:
    state, room = moved.state, moved.ruleset.room(moved.state, target)
    if shift.came_from(DISCARD) and target == moved.hunter.at and not room.stack + room.flipped:
        search = reading(act(state.turn, "search"), shift, room=target)
        if len(state.discard) > STACK_SIZE:
            yield search._replace(extent="opening")
        else:
            come = [s for s in moved.shifts if s.came_from(DISCARD) and s.target == target]
            yield search._replace(shifts=tuple(come))
    for hunter in state.hunters:
        if shift.came_from(tray_of(hunter.seat)):
            yield from _given_first(moved, shift, hunter, target)


def _given_first(
    moved: MovedPieces, shift: Shift, hunter: Hunter, target: str
) -> Iterator[Interpretation]:
    """Read a swap that began with the given tile: it lies in a room, and none is taken yet."""
    state, seat = moved.state, hunter.seat
    room = moved.ruleset.room(state, target)
    if seat != (state.reward.seat if state.reward else state.turn):
        yield Objection(shift, out_of_turn(moved.ruleset, state))
        return
    full = len(hunter.tray) >= TRAY_SIZE
    if shift.kind == state.drawn and not (full and hunter.tray.count(shift.kind) > 1):
        yield Objection(shift, Refused("already-revealed"))
        return
    if not full:
        yield Objection(shift, Refused("tray-not-full"))
        return
    for way in _take_options(moved, hunter, target):
        swaps = [way.action(seat, tile, shift.kind) for tile in room.flipped if tile != shift.kind]
        if room.stack and way.verb != "gear":
            swaps.append(act(seat, "swap-top") if way.verb == "collect" else way.action(seat, TOP))
        for swap in swaps:
            text = say("half.take", seat=seat, room=target)
            yield Reading((*way.walk, swap), (shift,), text, "half")


def _for_task(moved: MovedPieces, task: OpenAction, shift: Shift) -> Iterator[Interpretation]:
    """The readings of a tile that the open task waits for."""
    seat, room, tray = task.seat, task.room, tray_of(task.seat)
    given = not shift.back and shift.came_from(tray) and moved.may_be_at(shift, room)
    if task.kind == "draw":
        if _is_drawn(moved, task, shift):
            yield _awaited("drawn", task, shift)
        elif given and len(moved.ruleset.hunter(moved.state, seat).tray) >= TRAY_SIZE:
            draw = act(seat, "drawn", moved.state.unseen[0])
            yield Reading((draw,), (shift,), say("prompt.draw", seat=seat, room=room), "half")
    elif task.kind == "give" and given:
        yield reading(act(seat, "give", shift.kind), shift)
    elif task.kind == "flip" and shift.source is None and shift.target == room:
        yield _awaited("flipped", task, shift)
    elif task.kind == "refill" and shift.came_from(DISCARD) and shift.target == room:
        yield _awaited("refill", task, shift)


def _is_drawn(moved: MovedPieces, task: OpenAction, shift: Shift) -> bool:
    tray = tray_of(task.seat)
    from_stack = shift.source == task.room and bool(shift.back)
    if shift.target == tray:
        return from_stack or shift.source is None
    return from_stack and moved.may_be_at(shift, tray) and _is_only_one_lifted(moved, shift)


def _awaited(verb: str, task: OpenAction, shift: Shift) -> Reading:
    # The sentence is public, and so leaves out the kind.
    text = say(f"prompt.{task.kind}", seat=task.seat, room=task.room, count=task.count)
    return Reading((act(task.seat, verb, shift.kind),), (shift,), text, "awaited")
