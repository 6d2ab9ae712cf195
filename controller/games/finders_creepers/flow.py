"""What follows by itself: scares, the dice taking effect, the Grand Escape, the next turn."""

from itertools import cycle, islice

from msgspec.structs import replace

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
    plus,
    tray_of,
)
from controller.games.finders_creepers.step_builder import StepBuilder


def add_haunt(builder: StepBuilder, room: str, *, revealed: bool) -> None:
    haunts = tuple(sorted((*builder.state.haunts, Haunt(room, revealed))))
    builder.change(haunts=haunts, escape_due=len(haunts) >= HAUNTS_TO_ESCAPE)
    if revealed and builder.ruleset.rules["strict-scares"]:
        builder.change(revealed_in=plus(builder.state.revealed_in, room))


def remove_haunt(builder: StepBuilder, room: str) -> Haunt:
    """Remove a Haunted Object from a room. Of several, one revealed this turn is taken first."""
    haunts = list(builder.state.haunts)
    haunt = max(each for each in haunts if each.room == room)
    haunts.remove(haunt)
    builder.change(haunts=tuple(haunts))
    return haunt


def finish_action(builder: StepBuilder) -> None:
    """Finish the open action. If it flipped a third Haunted Object, the Grand Escape begins."""
    builder.change(task=None)
    if builder.state.escape_due:
        scare_hunters(builder)
        builder.change(roll=(), turning_over=False)
        begin_escape(builder)


def scare_hunters(builder: StepBuilder) -> None:
    """The scares at the end of a turn."""
    state = builder.state
    marked = [haunt for haunt in state.haunts if haunt.revealed or haunt.expelled]
    if not marked and not state.revealed_in:
        return
    for hunter in state.hunters:
        own_turn = hunter.seat == state.turn
        here = (haunt for haunt in marked if haunt.room == hunter.at)
        strictly = own_turn and hunter.at in state.revealed_in
        if strictly or any(haunt.revealed if own_turn else haunt.expelled for haunt in here):
            _scare(builder, hunter.seat)
    builder.change(haunts=tuple(Haunt(haunt.room) for haunt in state.haunts), revealed_in=())


def begin_escape(builder: StepBuilder) -> None:
    builder.change(
        phase="escape", escape_due=False, icons=(), oops_faces=(), drawn=None, finder=None
    )
    builder.change(roll_effects=None)
    builder.announce("escape", "escape", builder.state.turn)
    for seat, hider in builder.state.barred:
        builder.announce("remind", "barred", seat, (tray_of(seat), tray_of(hider)), hider=hider)


def continue_play(builder: StepBuilder) -> None:
    """Apply the remaining dice, stopping at one that needs a player or a shuffle.

    This is called again when that is done. After the last die, players hide cards if they must, and
    the next turn begins, or the turn that Oops interrupted resumes.
    """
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
        may_lift=(),
    )
    builder.announce("turn", "turn", seat, (builder.hunter(seat).at,))


def record_effect(builder: StepBuilder, field: str, *things: object) -> None:
    """Add to one field of `State.roll_effects`, if this roll's effects are being kept."""
    if effects := builder.state.roll_effects:
        more = {field: (*getattr(effects, field), *things)}
        builder.change(roll_effects=replace(effects, **more))


def _scare(builder: StepBuilder, seat: str) -> None:
    room = builder.hunter(seat).at
    builder.change_hunter(seat, at=GATE)
    builder.announce("scare", "scare", seat, (room, GATE), room=room)


def _take_effect(builder: StepBuilder, face: str) -> bool:
    """Apply one die face. Returns whether play must now wait for a player or for chance."""
    seat = builder.state.turn
    if face in CHIPS:
        _give_chip(builder, seat, face)
        return False
    if face == HAUNTED:
        _haunt_roller(builder, seat)
        if not builder.state.escape_due:
            return False
    if face == "shuffle":
        return _begin_shuffle(builder)
    if face == "discard":
        if not builder.hunter(seat).tray:
            builder.announce("note", "nothing-to-discard", seat)
            return False
        builder.change(phase="discard")
        return True
    begin_escape(builder)
    return True


def _give_chip(builder: StepBuilder, seat: str, chip: str) -> None:
    held = getattr(builder.hunter(seat), chip)
    if held >= MOST_CHIPS:
        builder.announce("note", f"chip-lost.{chip}", seat)
        return
    builder.change_hunter(seat, **{chip: held + 1})
    record_effect(builder, "chips", chip)
    builder.announce("gift", f"chip.{chip}", seat, (tray_of(seat),), (chip,))
    builder.announce("remind", f"take-chip.{chip}", seat)


def _haunt_roller(builder: StepBuilder, seat: str) -> None:
    room = builder.hunter(seat).at
    if room == GATE or not builder.state.side:
        builder.announce("note", "no-haunting.gate" if room == GATE else "no-haunting.side", seat)
        return
    builder.change(side=builder.state.side - 1)
    add_haunt(builder, room, revealed=False)
    record_effect(builder, "haunted", room)
    builder.announce("boo", "haunting", seat, (room,), (HAUNTED,), room=room)
    _scare(builder, seat)


def banish(builder: StepBuilder, seat: str, room: str) -> None:
    remove_haunt(builder, room)
    builder.change(side=builder.state.side + 1)
    builder.announce("move", "banish", seat, (room, SIDE), (HAUNTED,), room=room)


def reward(builder: StepBuilder, seat: str, tiles_left: int) -> None:
    """Continue a reward with `tiles_left` to take, and then remove a Haunted Object.

    The winner is asked which one only if they lie in several rooms.
    """
    rooms = haunted_rooms(builder.state)
    if tiles_left or len(rooms) > 1:
        builder.change(phase="reward", task=None, reward=Reward(seat, tiles_left))
        return
    if rooms:
        banish(builder, seat, rooms[0])
    builder.change(task=None, reward=None)
    continue_play(builder)


def _begin_shuffle(builder: StepBuilder) -> bool:
    state = builder.state
    if not hiding(state):
        return False
    if state.roll_effects and not state.roll_effects.shuffled_from:
        record_effect(builder, "shuffled_from", *hiding(state))
    if not builder.ruleset.tombstones:
        builder.change(phase="shuffle")
        return True
    graves = _graves(builder.ruleset, state)
    for room, _ in hiding(state):
        builder.change_room(room, monster=None)
    builder.change(phase="tombstones", graves=graves, exposed=None)
    builder.announce("shuffle", "gather", state.turn, graves)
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
    """Ask the first player with no hidden card to hide cards. Returns whether there is one."""
    cards = builder.state.cards
    for seat in builder.ruleset.seats:
        own = [card for card in cards if card.hider == seat]
        if not own and not builder.state.turn_number:
            builder.change(phase="cards", hider=seat)
            return True
        if own and all(card.found for card in own):
            again = tuple(Card(card.id, seat) if card in own else card for card in cards)
            builder.change(phase="hiding", hider=seat, cards=again)
            builder.announce("note", "hide-again", seat, (tray_of(seat),))
            return True
    return False
