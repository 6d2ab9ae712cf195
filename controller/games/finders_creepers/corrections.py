"""What the host may put right. No correction makes or loses a piece, or touches a secret."""

from collections.abc import Iterator

from controller.games.finders_creepers import flow
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    ACTIONS_A_TURN,
    CHIPS,
    DISCARD,
    HAUNTED,
    MOST_CHIPS,
    SIDE,
    TRAY_SIZE,
    Haunt,
    Pile,
    State,
    haunted_rooms,
    kinds,
    minus,
    plus,
    tray_of,
)
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused
from controller.rules.play import TABLE, Action


def corrections(ruleset: Ruleset, state: State) -> list[Action]:
    if state.phase != "actions" or state.task:
        return []
    found = [("set-actions", str(n)) for n in range(ACTIONS_A_TURN + 1) if n != state.actions]
    found += [("set-turn", seat) for seat in ruleset.seats if seat != state.turn]
    return [Action(TABLE, verb, (arg,)) for verb, arg in found] + [
        *_for_hunters(ruleset, state),
        *(Action(TABLE, "carry", args) for args in _carries(ruleset, state)),
    ]


def place(builder: StepBuilder, _table: str, seat: str, space: str) -> None:
    _require_between_actions(
        builder, seat in builder.ruleset.seats and space in builder.ruleset.adjacent
    )
    builder.change_hunter(seat, at=space)
    builder.announce("note", "place", seat, (space,), room=space)


def carry(builder: StepBuilder, _table: str, tile: str, source: str, target: str) -> None:
    """Move a face-up tile."""
    _require_between_actions(builder, source != target)
    if tile == HAUNTED:
        _carry_haunted(builder, source, target)
    else:
        piles = _piles(builder.state)
        if tile not in piles.get(source, ()) or target not in piles:
            raise Refused("malformed")
        _set_pile(builder, source, minus(piles[source], tile))
        _set_pile(builder, target, plus(piles[target], tile))
    builder.announce(
        "note", "carry", TABLE, (source, target), tile=tile, source=source, target=target
    )


def set_actions(builder: StepBuilder, _table: str, count: str) -> None:
    _require_between_actions(builder, count in map(str, range(ACTIONS_A_TURN + 1)))
    builder.change(actions=int(count))
    builder.announce("note", "set-actions", builder.state.turn, count=int(count))


def set_chips(builder: StepBuilder, _table: str, seat: str, chip: str, count: str) -> None:
    counts = map(str, range(MOST_CHIPS + 1))
    _require_between_actions(
        builder, seat in builder.ruleset.seats and chip in CHIPS and count in counts
    )
    builder.change_hunter(seat, **{chip: int(count)})
    builder.announce("note", f"set-chips.{chip}", seat, count=int(count))


def set_turn(builder: StepBuilder, _table: str, seat: str) -> None:
    _require_between_actions(builder, seat in builder.ruleset.seats)
    builder.change(haunts=tuple(Haunt(haunt.room) for haunt in builder.state.haunts), oops_faces=())
    builder.change(revealed_in=(), roll_effects=None, turning_over=False)
    flow.begin_turn(builder, seat)


def _require_between_actions(builder: StepBuilder, well_formed: bool) -> None:
    builder.require_phase("actions")
    builder.require_no_task()
    if not well_formed:
        raise Refused("malformed")


def _for_hunters(ruleset: Ruleset, state: State) -> Iterator[Action]:
    for hunter in state.hunters:
        for space in ruleset.adjacent:
            if space != hunter.at:
                yield Action(TABLE, "place", (hunter.seat, space))
        for chip in CHIPS:
            for count in range(MOST_CHIPS + 1):
                if count != getattr(hunter, chip):
                    yield Action(TABLE, "set-chips", (hunter.seat, chip, str(count)))


def _carries(ruleset: Ruleset, state: State) -> Iterator[Pile]:
    """The tile corrections on offer: to or from the discard pile, or the side stack.

    Two of them in a row move a tile between any two places, which keeps the list short.
    """
    full = {tray_of(hunter.seat) for hunter in state.hunters if len(hunter.tray) >= TRAY_SIZE}
    for spot, pile in _piles(state).items():
        if spot != DISCARD:
            yield from ((tile, spot, DISCARD) for tile in kinds(pile))
            yield from ((tile, DISCARD, spot) for tile in kinds(state.discard) if spot not in full)
    yield from ((HAUNTED, room, SIDE) for room in haunted_rooms(state))
    yield from ((HAUNTED, SIDE, room) for room in ruleset.rooms if state.side)


def _piles(state: State) -> dict[str, Pile]:
    trays = {tray_of(hunter.seat): hunter.tray for hunter in state.hunters}
    return trays | {room.id: room.flipped for room in state.rooms} | {DISCARD: state.discard}


def _set_pile(builder: StepBuilder, spot: str, pile: Pile) -> None:
    if spot == DISCARD:
        builder.change(discard=pile)
    elif spot in builder.ruleset.rooms:
        builder.change_room(spot, flipped=pile)
    elif len(pile) > TRAY_SIZE:
        raise Refused("tray-full", places=(spot,))
    else:
        builder.change_hunter(spot.partition(".")[0], tray=pile)


def _carry_haunted(builder: StepBuilder, source: str, target: str) -> None:
    if source == SIDE and builder.state.side:
        builder.change(side=builder.state.side - 1)
    elif source in haunted_rooms(builder.state):
        flow.remove_haunt(builder, source)
    else:
        raise Refused("malformed")
    if target == SIDE:
        builder.change(side=builder.state.side + 1)
    else:
        builder.change(
            haunts=tuple(sorted((*builder.state.haunts, Haunt(builder.room(target).id))))
        )
