"""What follows by itself: scares, the dice taking effect, the Grand Escape, the next turn."""

from itertools import cycle, islice

from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    ACTIONS_A_TURN,
    CHIPS,
    GATE,
    HAUNTED,
    HAUNTS_TO_ESCAPE,
    MOST_CHIPS,
    SIDE,
    Card,
    Haunt,
    Pile,
    Reward,
    State,
    at_large,
    haunted_rooms,
    hiding,
    tray_of,
)
from controller.games.finders_creepers.step_builder import StepBuilder


def add_haunt(builder: StepBuilder, room: str, *, revealed: bool) -> None:
    haunts = tuple(sorted((*builder.state.haunts, Haunt(room, revealed))))
    builder.change(haunts=haunts, unstable=len(haunts) >= HAUNTS_TO_ESCAPE)


def remove_haunt(builder: StepBuilder, room: str) -> Haunt:
    """Lift a Haunted Object. Of several, the one that would scare the player goes first."""
    haunts = list(builder.state.haunts)
    haunt = max(each for each in haunts if each.room == room)
    haunts.remove(haunt)
    builder.change(haunts=tuple(haunts))
    return haunt


def finish_action(builder: StepBuilder) -> None:
    """Close any task. A third Haunted Object ends the turn here."""
    builder.change(task=None)
    if builder.state.unstable:
        scare_hunters(builder)
        builder.change(roll=())
        begin_escape(builder)


def scare_hunters(builder: StepBuilder) -> None:
    """The scares at the end of a turn."""
    state = builder.state
    marked = [haunt for haunt in state.haunts if haunt.revealed or haunt.expelled]
    if not marked:
        return
    for hunter in state.hunters:
        own_turn = hunter.seat == state.turn
        here = (haunt for haunt in marked if haunt.room == hunter.at)
        if any(haunt.revealed if own_turn else haunt.expelled for haunt in here):
            _scare(builder, hunter.seat)
    builder.change(haunts=tuple(Haunt(haunt.room) for haunt in state.haunts))


def begin_escape(builder: StepBuilder) -> None:
    builder.change(phase="escape", unstable=False, icons=(), missable=(), drawn=None, finder=None)
    builder.tell("escape", "escape", builder.state.turn)
    for seat, hider in builder.state.barred:
        builder.tell("remind", "barred", seat, (tray_of(seat), tray_of(hider)), hider=hider)


def carry_on(builder: StepBuilder) -> None:
    """Let the remaining dice take effect until one must wait. After the last, play moves on."""
    while builder.state.icons:
        face = builder.state.icons[0]
        builder.change(icons=builder.state.icons[1:])
        if _take_effect(builder, face):
            return
    if builder.ruleset.tombstones and _begin_hiding(builder):
        return
    state = builder.state
    if state.oops:
        builder.change(phase="actions", oops=None)
    else:
        first = not state.turn_number
        begin_turn(builder, state.turn if first else builder.ruleset.after(state.turn))


def begin_turn(builder: StepBuilder, seat: str) -> None:
    builder.change(
        phase="actions",
        turn=seat,
        turn_number=builder.state.turn_number + 1,
        actions=ACTIONS_A_TURN,
        drawn=None,
        exposed=None,
    )
    builder.tell("turn", "turn", seat, (builder.hunter(seat).at,))


def _scare(builder: StepBuilder, seat: str) -> None:
    room = builder.hunter(seat).at
    builder.change_hunter(seat, at=GATE)
    builder.tell("scare", "scare", seat, (room, GATE), room=room)


def _take_effect(builder: StepBuilder, face: str) -> bool:
    """Whether play must now wait for someone."""
    seat = builder.state.turn
    if face in CHIPS:
        _give_chip(builder, seat, face)
        return False
    if face == HAUNTED:
        _haunt_roller(builder, seat)
        if not builder.state.unstable:
            return False
    if face == "shuffle":
        return _begin_shuffle(builder)
    if face == "discard":
        if not builder.hunter(seat).tray:
            builder.tell("note", "nothing-to-discard", seat)
            return False
        builder.change(phase="discard")
        return True
    begin_escape(builder)
    return True


def _give_chip(builder: StepBuilder, seat: str, chip: str) -> None:
    held = getattr(builder.hunter(seat), chip)
    if held >= MOST_CHIPS:
        builder.tell("note", f"chip-lost.{chip}", seat)
        return
    builder.change_hunter(seat, **{chip: held + 1})
    builder.tell("gift", f"chip.{chip}", seat, (tray_of(seat),), (chip,))
    builder.tell("remind", f"take-chip.{chip}", seat)


def _haunt_roller(builder: StepBuilder, seat: str) -> None:
    room = builder.hunter(seat).at
    if room == GATE or not builder.state.side:
        builder.tell("note", "no-haunting.gate" if room == GATE else "no-haunting.side", seat)
        return
    builder.change(side=builder.state.side - 1)
    add_haunt(builder, room, revealed=False)
    builder.tell("boo", "haunting", seat, (room,), (HAUNTED,), room=room)
    _scare(builder, seat)


def banish(builder: StepBuilder, seat: str, room: str) -> None:
    remove_haunt(builder, room)
    builder.change(side=builder.state.side + 1)
    builder.tell("move", "banish", seat, (room, SIDE), (HAUNTED,), room=room)


def reward(builder: StepBuilder, seat: str, tiles_left: int) -> None:
    """Count down a reward. After its tiles a Haunted Object goes, unasked if there is no choice."""
    rooms = haunted_rooms(builder.state)
    if tiles_left or len(rooms) > 1:
        builder.change(phase="reward", task=None, reward=Reward(seat, tiles_left))
        return
    if rooms:
        banish(builder, seat, rooms[0])
    builder.change(task=None, reward=None)
    carry_on(builder)


def _begin_shuffle(builder: StepBuilder) -> bool:
    state = builder.state
    if not hiding(state):
        return False
    if not builder.ruleset.tombstones:
        builder.change(phase="shuffle")
        return True
    graves = _graves(builder.ruleset, state)
    for room, _ in hiding(state):
        builder.change_room(room, monster=None)
    builder.change(phase="tombstones", graves=graves, exposed=None)
    builder.tell("shuffle", "gather", state.turn, graves)
    return True


def _graves(ruleset: Ruleset, state: State) -> Pile:
    """Where shuffled tombstones go: to the hunters' rooms from the next player on, and then
    round again, each time to the free room that is nearest to that hunter.
    """
    first = state.turn if state.oops else ruleset.after(state.turn)
    spaces = [ruleset.hunter(state, ruleset.after(first, n)).at for n in range(len(ruleset.seats))]
    graves = dict.fromkeys(space for space in spaces if space != GATE)
    wanted = len(at_large(state))
    for space in islice(cycle(spaces), max(0, wanted - len(graves))):
        free = (room for room in ruleset.distances(space) if room != GATE and room not in graves)
        graves[next(free)] = None
    return tuple(graves)[:wanted]


def _begin_hiding(builder: StepBuilder) -> bool:
    """Send off the first player who has no escape card hidden, if there is one."""
    cards = builder.state.cards
    for seat in builder.ruleset.seats:
        own = [card for card in cards if card.hider == seat]
        if not own and not builder.state.turn_number:
            builder.change(phase="cards", hider=seat)
            return True
        if own and all(card.found for card in own):
            again = tuple(Card(card.id, seat) if card in own else card for card in cards)
            builder.change(phase="hiding", hider=seat, cards=again)
            builder.tell("note", "hide-again", seat, (tray_of(seat),))
            return True
    return False
