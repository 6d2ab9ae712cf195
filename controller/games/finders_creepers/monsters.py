"""Where the monsters hide: drawn by the table, or laid out by hand as tombstones."""

from controller.games.finders_creepers import flow
from controller.games.finders_creepers.data import NOBODY
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    ACTIONS_A_TURN,
    Pile,
    State,
    at_large,
    hiding,
    minus,
)
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused
from controller.rules.play import Reveal


def monsters_to_hide(ruleset: Ruleset) -> Pile:
    """The monsters to share out at the start, padded with `NOBODY` to one for each room."""
    return (*ruleset.combos, *[NOBODY] * (len(ruleset.rooms) - len(ruleset.combos)))


def hide(builder: StepBuilder, _table: str, *order: str) -> None:
    """Put one monster in each room. `order` is `monsters_to_hide`, shuffled."""
    builder.require_phase("hide")
    if sorted(order) != sorted(monsters_to_hide(builder.ruleset)):
        raise Refused("malformed")
    for room, monster in zip(builder.ruleset.rooms, order, strict=False):
        builder.change_room(room, monster=None if monster == NOBODY else monster)
    _close_roster(builder)
    _show_all(builder, "hide")


def shuffle(builder: StepBuilder, _table: str, *targets: str) -> None:
    """Move the monsters: the one in the map's first room goes to `targets[0]`, and so on."""
    builder.require_phase("shuffle")
    if sorted(targets) != sorted(builder.ruleset.rooms):
        raise Refused("malformed")
    moves = list(zip(builder.state.rooms, targets, strict=True))
    if any(room.monster and room.id == target for room, target in moves):
        raise Refused("no-change")
    for room, target in moves:
        builder.change_room(target, monster=room.monster)
    _show_all(builder, "shuffle")


def undo_shuffle(builder: StepBuilder, shuffled_from: tuple[tuple[str, str], ...]) -> None:
    """Send the monsters at large back to their rooms. Phones show them; tombstones are chores."""
    before, free = dict(shuffled_from), at_large(builder.state)
    for room in builder.ruleset.rooms:
        builder.change_room(room, monster=before[room] if before.get(room) in free else None)
    if not builder.ruleset.tombstones:
        _reveal_monsters(builder)
    builder.announce("shuffle", "undo-shuffle")


def loose(state: State) -> Pile:
    """The tombstones that are still to be laid."""
    laid = {room.monster for room in state.rooms}
    return tuple(monster for monster in at_large(state) if monster not in laid)


def lay(builder: StepBuilder, seat: str, room: str, monster: str) -> None:
    builder.require_phase("tombstones")
    builder.require_seat(seat, builder.state.turn)
    graves = builder.state.graves
    if room not in graves:
        raise Refused("wrong-grave", places=graves, room=graves[0])
    if monster not in loose(builder.state):
        raise Refused("not-loose", monster=monster)
    builder.change_room(room, monster=monster)
    builder.change(graves=minus(graves, room))
    builder.announce("note", "lay", seat, (room,), room=room)
    if builder.state.graves and loose(builder.state):
        return
    if not builder.state.turn_number:
        _close_roster(builder)
    builder.change(phase="look", graves=())
    builder.announce("note", "look", count=builder.ruleset.seconds("reveal"))


def stop_looking(builder: StepBuilder) -> None:
    builder.announce("remind", "flip-tombstones")
    builder.change(turning_over=True)
    flow.continue_play(builder)


def _close_roster(builder: StepBuilder) -> None:
    placed = {room.monster for room in builder.state.rooms}
    builder.change(roster=tuple(monster for monster in builder.ruleset.combos if monster in placed))


def _reveal_monsters(builder: StepBuilder) -> None:
    ruleset = builder.ruleset
    seconds = ruleset.seconds("reveal")
    builder.reveals.append(Reveal("monsters", ruleset.seats, hiding(builder.state), seconds, True))


def _show_all(builder: StepBuilder, event: str) -> None:
    _reveal_monsters(builder)
    builder.announce("shuffle", event)
    flow.continue_play(builder)


def may_lift(state: State, room: str) -> bool:
    """Whether a room's tombstone may be lifted now, in the game without phones.

    Besides a Scan or a Catch, that is while tombstones lie face up, and while they are turned
    face down again, which may go on until the next player's first action.
    """
    if room in state.may_lift or state.phase in ("tombstones", "look"):
        return True
    return state.turning_over and (state.phase != "actions" or state.actions == ACTIONS_A_TURN)
