"""Turns moved pieces into the actions that they could mean, for the referee to choose from.

This module reads figurines, Haunted Objects, the discard spot, tombstones and cards. Tiles that go
between a room and a tray are read in `collecting`.
"""

from collections.abc import Iterator

from controller.games.finders_creepers import collecting, escape, monsters
from controller.games.finders_creepers.choices import act
from controller.games.finders_creepers.moved_pieces import Interpretation, MovedPieces, reading
from controller.games.finders_creepers.pending import pending
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    DISCARD,
    HAUNTED,
    HOLY,
    SIDE,
    TILES,
    State,
    at_large,
    haunted_rooms,
    kinds,
    plus,
    showing,
    tray_of,
)
from controller.games.finders_creepers.step_builder import out_of_turn
from controller.rules.errors import Refused
from controller.rules.pieces import Difference, Objection, Reading, Shift
from controller.rules.words import say


def explain(ruleset: Ruleset, state: State, difference: Difference) -> list[Interpretation]:
    moved = MovedPieces(ruleset, state, difference)
    if exchange := collecting.exchange(moved):
        return [exchange]
    found = [*_catches(moved), *_graves(moved), *_cards_to_hide(moved)]
    for shift in difference.shifts:
        if shift.kind in ruleset.seats:
            found += _figurine(moved, shift)
        elif shift.kind in TILES:
            found += _tile(moved, shift)
        elif shift.kind in ruleset.cards:
            found += _card(moved, shift)
        elif shift.kind in ruleset.combos and shift.source and shift.source in ruleset.rooms:
            found += _tombstone(moved, shift, shift.source)
    return found


def _tombstone(moved: MovedPieces, shift: Shift, room: str) -> Iterator[Interpretation]:
    """Object to a tombstone that has left its room. A Catch that includes it overrides this."""
    if shift.target:
        yield Objection(shift, Refused("tombstone-stays"))
    # Revision 1: any tombstone could be lifted at any time.
    elif not monsters.may_lift(moved.state, room) and not moved.ruleset.is_revision_1:
        yield Objection(shift, Refused("peeking", places=(room,), room=room))


def _figurine(moved: MovedPieces, shift: Shift) -> Iterator[Interpretation]:
    hunter = moved.ruleset.hunter(moved.state, shift.kind)
    if shift.target == hunter.at:
        # An earlier reading has scared the hunter to where the figurine already stands.
        yield Reading((), (shift,), say("ask.move", seat=hunter.seat, room=hunter.at))
        return
    for space in moved.landings(shift, moved.ruleset.adjacent):
        yield reading(act(hunter.seat, "move", space), shift)
        if hunter.run and space in moved.ruleset.rooms:
            yield reading(act(hunter.seat, "run", space), shift)


def _tile(moved: MovedPieces, shift: Shift) -> Iterator[Interpretation]:
    if shift.kind == HAUNTED and not shift.back and _is_in_play(moved, shift):
        yield from _haunted_object(moved, shift)
        return
    if shift.target is None and moved.sees_all_tiles:
        return
    yield from collecting.read(moved, shift)
    if not shift.back and moved.may_be_at(shift, DISCARD):
        yield from _discarded(moved, shift)


def _is_in_play(moved: MovedPieces, shift: Shift) -> bool:
    """A Haunted Object that is read for the first time may have lain unread in a room."""
    return shift.source is not None or any(map(shift.came_from, haunted_rooms(moved.state)))


def _haunted_object(moved: MovedPieces, shift: Shift) -> Iterator[Interpretation]:
    state = moved.state
    for room in filter(shift.came_from, haunted_rooms(state)):
        if reward := state.reward:
            if moved.may_be_at(shift, SIDE):
                first = (act(reward.seat, "done"),) if reward.tiles else ()
                banish = act(reward.seat, "banish", room)
                # With no choice to make, being done is what removes it.
                actions = (*first, banish) if len(haunted_rooms(state)) > 1 else first
                found = reading(banish, shift)._replace(actions=actions)
                if reward.tiles:
                    text = say("ask.banish.early", seat=reward.seat, room=room, count=reward.tiles)
                    found = found._replace(question=text)
                yield found
        elif shift.target is None or shift.target in moved.ruleset.adjacent:
            for target in moved.landings(shift, moved.ruleset.rooms):
                yield reading(act(state.turn, "expel", room, target), shift)
        else:
            yield Objection(shift, Refused("not-collectable"))


def _discarded(moved: MovedPieces, shift: Shift) -> Iterator[Interpretation]:
    state = moved.state
    for hunter in state.hunters:
        if not shift.came_from(tray_of(hunter.seat)):
            continue
        if state.phase == "cancel" and shift.kind == HOLY:
            for icon in kinds(showing(state)):
                cancel = reading(act(hunter.seat, "cancel", icon), shift)
                heading = say("ask.which-die", seat=hunter.seat)
                yield cancel._replace(heading=heading, answers_prompt=True)
        elif state.phase == "discard":
            discard = reading(act(hunter.seat, "discard", shift.kind), shift)
            heading = say("ask.which-discard", seat=hunter.seat)
            yield discard._replace(heading=heading, answers_prompt=True)
        elif shift.target and shift.kind == HOLY:
            yield Objection(shift, Refused("not-now", "holy"))
        elif shift.target and (hunter.seat, state.phase) != (state.turn, "actions"):
            yield Objection(shift, out_of_turn(moved.ruleset, state))
        elif shift.target and not moved.catchable(shift.kind):
            yield Objection(shift, Refused("missing-gear", "any"))


def _catches(moved: MovedPieces) -> Iterator[Interpretation]:
    """Read gear that goes to the discard pile as a Catch of the monster that it fits.

    While the figurine has an unjudged walk, no Catch is offered. Otherwise the table would offer a
    choice of rooms only when the monster is in one of them, and so give it away.
    """
    state, hunter = moved.state, moved.hunter
    if state.phase != "actions" or moved.walked_to:
        return
    tray = tray_of(hunter.seat)
    spent = [s for s in moved.shifts if s.came_from(tray) and moved.may_be_at(s, DISCARD)]
    # A flipped tile may go from the room to the pile without resting on the tray.
    from_room = [
        s for s in moved.shifts if (s.source, s.target, s.back) == (hunter.at, DISCARD, "")
    ]
    if not spent and not from_room:
        return
    # A tombstone lifted in this room is part of the Catch, whichever monster it shows.
    tombstones = [
        s for s in moved.shifts if s.kind in moved.ruleset.combos and s.source == hunter.at
    ]
    for monster in moved.ruleset.catches(plus(hunter.tray, *(s.kind for s in from_room))):
        if monster not in at_large(state):
            continue
        owed, paid = list(moved.ruleset.combos[monster]), []
        for shift in sorted(spent + from_room, key=lambda each: each.target is None):
            if shift.kind in owed:
                owed.remove(shift.kind)
                paid.append(shift)
        catch = act(hunter.seat, "catch", monster)
        actions = (*(act(hunter.seat, "collect", s.kind) for s in paid if s in from_room), catch)
        if not owed:
            yield reading(catch, *paid, *tombstones, room=hunter.at)._replace(actions=actions)
        elif any(shift.target for shift in paid):
            lifted = [shift for shift in tombstones if not shift.target]
            yield Reading(actions, (*paid, *lifted), say("half.catch", seat=hunter.seat), "half")


def _graves(moved: MovedPieces) -> Iterator[Interpretation]:
    """Read tombstones being laid. Of several new ones, the first in `state.graves` goes first."""
    state = moved.state
    if state.phase != "tombstones":
        return
    tombstones = [s for s in moved.shifts if s.kind in moved.ruleset.combos and s.target]
    arrivals = {
        shift.target: shift for shift in tombstones if shift.source not in moved.ruleset.rooms
    }
    if laid := [room for room in state.graves if room in arrivals]:
        shift = arrivals[laid[0]]
        yield reading(act(state.turn, "lay", laid[0], shift.kind), shift)
        return
    refusal = Refused("wrong-grave", places=state.graves, room=state.graves[0])
    yield from (Objection(shift, refusal) for shift in tombstones)


def _cards_to_hide(moved: MovedPieces) -> Iterator[Interpretation]:
    """A hider's cards that still lie on a reader are no fault: the table waits until they go."""
    state = moved.state
    own = [card.id for card in state.cards if card.hider == state.hider]
    if state.hider and (lying := tuple(s for s in moved.shifts if s.kind in own and s.target)):
        yield Reading((), lying, pending(moved.ruleset, state).prompts[state.hider].text, "half")


def _card(moved: MovedPieces, shift: Shift) -> Iterator[Interpretation]:
    """Read a shown card. On a tray it counts for that seat; elsewhere, for any who may show it."""
    state, card = moved.state, shift.kind
    if shift.target is None:
        return
    if state.phase == "cards" and state.hider:
        yield reading(act(state.hider, "claim", card), shift)
        return
    verb = "show" if state.phase == "escape" else "late"
    seats = [seat for seat in moved.ruleset.seats if tray_of(seat) == shift.target]
    seats = seats or [
        seat for seat in moved.ruleset.seats if card in escape.findable(moved.ruleset, state, seat)
    ]
    yield from (reading(act(seat, verb, card), shift) for seat in seats)
