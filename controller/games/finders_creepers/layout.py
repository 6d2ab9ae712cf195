"""Where the pieces should lie."""

from collections.abc import Iterator

from controller.games.finders_creepers import monsters
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    DISCARD,
    GUIDE,
    HAUNTED,
    HIDEOUT,
    HUNTERS,
    SIDE,
    TILE_BACK,
    TOMBSTONE_BACK,
    UNKNOWN,
    State,
    hiding,
    tray_of,
)
from controller.rules.pieces import Demand, Errand, Layout
from controller.rules.words import say


def layout(ruleset: Ruleset, state: State) -> Layout:
    demands = [Demand(hunter.seat, hunter.at) for hunter in state.hunters]
    for hunter in state.hunters:
        demands += [Demand(tile, tray_of(hunter.seat)) for tile in hunter.tray]
    for room in state.rooms:
        demands += [Demand(tile, room.id, TILE_BACK) for tile in room.stack if tile != UNKNOWN]
        demands += [Demand(tile, room.id) for tile in room.flipped]
    demands += [Demand(HAUNTED, haunt.room) for haunt in state.haunts]
    demands += [Demand(HAUNTED, SIDE)] * state.side
    demands += [Demand(tile, DISCARD) for tile in state.discard]
    if ruleset.tombstones:
        demands += _tombstones_and_cards(state)
    return Layout(tuple(demands), _errands(state), _ignored(ruleset, state))


def _tombstones_and_cards(state: State) -> Iterator[Demand]:
    yield from (Demand(monster, room, TOMBSTONE_BACK) for room, monster in hiding(state))
    for hunter in state.hunters:
        yield from (Demand(monster, tray_of(hunter.seat)) for monster in hunter.caught)
    # A shuffle begins by clearing the rooms. The first tombstones may lie where they were dealt.
    if state.phase == "tombstones" and state.turn_number:
        yield from (Demand(monster, GUIDE, TOMBSTONE_BACK) for monster in monsters.loose(state))
    yield from (Demand(card.id, HIDEOUT) for card in state.cards if not card.found)


def _errands(state: State) -> tuple[Errand, ...]:
    task = state.task
    if state.graves:
        text = say("prompt.tombstones", seat=state.turn, room=state.graves[0])
        return (Errand(text, GUIDE, state.graves[0], state.turn),)
    if task and task.kind == "draw":
        text = say("prompt.draw", seat=task.seat, room=task.room)
        return (Errand(text, task.room, tray_of(task.seat), task.seat, TILE_BACK),)
    if task and task.kind == "refill":
        text = say("prompt.refill", seat=task.seat, room=task.room, count=task.count)
        return (Errand(text, DISCARD, task.room, task.seat),) * task.count
    return ()


def _ignored(ruleset: Ruleset, state: State) -> frozenset[str]:
    playing = set(ruleset.seats)
    if ruleset.tombstones and state.phase != "deal":
        playing.update(state.roster)
        playing.update(card.id for card in state.cards if not card.found)
        if state.phase == "cards":
            playing.update(ruleset.cards)
    return frozenset((*HUNTERS, *ruleset.combos, *ruleset.cards)) - playing
