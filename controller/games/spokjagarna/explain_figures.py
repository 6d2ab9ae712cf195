"""What the players may have meant by moving a figure.

With real dice and a real bag, hands are often ahead of the taps: the figure moves before the roll
is tapped, and jumps before the help token is. Those are ordinary orders, and never faults.
"""

from collections.abc import Iterator

from controller.games.spokjagarna import actions, deal, helping, looking
from controller.games.spokjagarna.house_map import AGDA, SHED
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import State
from controller.rules.errors import Refused
from controller.rules.pieces import Difference, Hint, Objection, Reading, Shift
from controller.rules.play import Action
from controller.rules.words import Text, say

Interpretations = Iterator[Reading | Objection | Hint]


def reading(shift: Shift, *meant: Action) -> Reading:
    seat, verb, args = meant[-1]
    return Reading(meant, (shift,), say(f"spok.question.{verb}", seat=seat, thing=args[0]))


def figure(ruleset: Ruleset, state: State, shift: Shift, difference: Difference) -> Interpretations:
    seat, space = shift.kind, shift.target
    if space is None:
        yield from _out_of_sight(ruleset, state, shift, difference)
    elif space not in ruleset.house_map.neighbours:
        return
    elif state.phase == "swap":
        yield from _swap(ruleset, state, shift, difference)
    elif not state.hunter(seat).at:
        yield reading(shift, Action(seat, "start-at", (space,)))
    elif _changes_start(ruleset, state, seat, space):
        yield reading(shift, Action(seat, "change-start", (space,)))
    elif space != state.hunter(seat).at:
        helped = [
            *_helped(ruleset, state, shift, difference),
            *_helped_next(ruleset, state, shift, difference),
        ]
        yield from helped
        for each in _move(ruleset, state, shift, space, difference):
            yield each._replace(asks="always") if helped and each.extent == "whole" else each


def _changes_start(ruleset: Ruleset, state: State, seat: str, space: str) -> bool:
    if space not in ruleset.house_map.starts or not deal.may_change_start(state, seat):
        return False
    return seat != state.mover.seat or space not in _within_reach(ruleset, state)


def _within_reach(ruleset: Ruleset, state: State) -> list[str]:
    """Where the mover could stop, or could change an open move to."""
    turn, house = state.turn, ruleset.house_map
    if state.phase != "play":
        return []
    if turn.origin:
        spaces = [turn.origin, *house.within(turn.origin, turn.pips, state.blocked)]
        return [space for space in spaces if space != state.mover.at]
    return list(house.within(state.mover.at, actions.steps_left(ruleset, state), state.blocked))


def _move(
    ruleset: Ruleset, state: State, shift: Shift, space: str, difference: Difference
) -> Iterator[Reading]:
    seat = shift.kind
    move = Action(seat, "move", (space,))
    if seat == state.mover.seat and ruleset.real_dice and state.phase == "roll":
        yield Reading((), (shift,), say("spok.tap-roll", seat=seat), "half")
    elif seat != actions.may_take_over(ruleset, state):
        yield reading(shift, move)
    elif not ruleset.trusts_pips:
        text = say("spok.tap-my-turn", seat=seat, other=state.mover.seat)
        yield Reading((Action(seat, "my-turn"),), (shift,), text, "half")
    elif question := _ends_turn_early(ruleset, state, seat, difference):
        meant = (Action(seat, "my-turn"), move)
        yield Reading(meant, (shift,), question, asks="always", asked=state.mover.seat)
    else:
        yield reading(shift, Action(seat, "my-turn"), move)


def _must_tap_roll(ruleset: Ruleset, state: State) -> bool:
    has_steps = state.turn.rolled or state.turn.origin or actions.steps_left(ruleset, state)
    return state.phase == "roll" or (state.phase == "play" and not has_steps)


def _ends_turn_early(
    ruleset: Ruleset, state: State, seat: str, difference: Difference
) -> Text | None:
    """The question to ask if the mover would lose something by `seat` beginning the next turn."""
    if looking.may_look(ruleset, state):
        lost = "look"
    elif helping.may_call(ruleset, state):
        lost = "help"
    elif state.turn.pips and not state.turn.origin and state.mover.at in difference.blind:
        lost = "move"
    else:
        return None
    return say(f"spok.question.my-turn.{lost}", seat=seat, other=state.mover.seat)


def _out_of_sight(
    ruleset: Ruleset, state: State, shift: Shift, difference: Difference
) -> Interpretations:
    """The figure is in a hand, or has stopped on one of the spaces that have no reader."""
    seat = shift.kind
    first: tuple[Action, ...] = ()
    heading = say("spok.where", seat=seat)
    if seat == actions.may_take_over(ruleset, state):
        first = (Action(seat, "my-turn"),)
        heading = say("spok.where.my-turn", seat=seat, other=state.mover.seat)
        state = actions.pass_turn(state).state
    elif seat != state.mover.seat:
        return
    unread = [space for space in _within_reach(ruleset, state) if space in difference.blind]
    if not first:
        yield from _hint(ruleset, state, shift, bool(unread))
    for space in unread:
        found = reading(shift, *first, Action(seat, "move", (space,)))
        yield found._replace(asks="later", heading=heading)


def _hint(ruleset: Ruleset, state: State, shift: Shift, may_be_unread: bool) -> Iterator[Hint]:
    seat = shift.kind
    may_have_drawn = ruleset.real_bag and helping.may_call(ruleset, state)
    allows = (Action(seat, "help"),) if may_have_drawn else ()
    if _must_tap_roll(ruleset, state):
        key = "spok.tap-roll" if ruleset.real_dice else "spok.roll-first"
        yield Hint(shift, say(key, seat=seat), allows)
    elif may_be_unread:
        yield Hint(shift, say("spok.set-down", seat=seat), allows)
    elif allows:
        yield Hint(shift, say("spok.tap-help", seat=seat), allows)


def _helped(
    ruleset: Ruleset, state: State, shift: Shift, difference: Difference
) -> Iterator[Reading]:
    """A jump or a swap that a token from the real bag has ordered, before the token is tapped."""
    mover = state.mover
    if state.phase == "draw":
        call: tuple[Action, ...] = ()
    elif state.phase == "play" and helping.may_call(ruleset, state):
        call = (Action(mover.seat, "help"),)
    else:
        return
    jumps = {"to-shed": SHED, "to-agda": AGDA}
    for kind in dict.fromkeys(state.bag if ruleset.real_bag else ()):
        drawn, effect = Action(mover.seat, "drawn", (kind,)), ruleset.help[kind].effect
        if shift.kind == mover.seat and jumps.get(effect) == shift.target:
            yield reading(shift, *call, drawn)._replace(asks="always")
        for other in _swap_partners(state, shift) if effect == "swap" else ():
            done = tuple(s for s in _swapped(state, other, difference) if s.target)
            swap = Action(mover.seat, "swap", (other,))
            question = say("spok.question.drawn.swap", seat=mover.seat, thing=other)
            yield Reading((*call, drawn, swap), done, question, asks="always")


def _helped_next(
    ruleset: Ruleset, state: State, shift: Shift, difference: Difference
) -> Iterator[Reading]:
    """The same, by the next player, who was swapped onto a triangle and begins with a call."""
    seat = actions.may_take_over(ruleset, state)
    if seat and ruleset.real_bag and not _ends_turn_early(ruleset, state, seat, difference):
        for each in _helped(ruleset, actions.pass_turn(state).state, shift, difference):
            yield each._replace(actions=(Action(seat, "my-turn"), *each.actions))


def _swap_partners(state: State, shift: Shift) -> list[str]:
    """The seats with which the mover may be swapping, judging by this one figure."""
    mover = state.mover
    if shift.kind == mover.seat:
        return [h.seat for h in state.hunters if h.at == shift.target and h.seat != mover.seat]
    return [shift.kind] if shift.target == mover.at else []


def _swapped(state: State, other: str, difference: Difference) -> list[Shift]:
    """Those of the two figures that are, or may be, on each other's spaces."""
    goes_to = {state.mover.seat: state.hunter(other).at, other: state.mover.at}
    return [
        shift
        for shift in difference.shifts
        if shift.kind in goes_to and difference.may_be_at(shift, goes_to[shift.kind])
    ]


def _swap(ruleset: Ruleset, state: State, shift: Shift, difference: Difference) -> Interpretations:
    """Read a swap. It cannot be taken back, so it counts only when both figures have moved."""
    seat = state.mover.seat
    if not (others := _swap_partners(state, shift)):
        yield Objection(shift, Refused("table-not-ready", "swap", seat=seat))
    for other in others:
        done = _swapped(state, other, difference)
        found = reading(shift, Action(seat, "swap", (other,)))
        if len(done) == 2:
            heading = say("spok.prompt.swap", seat=seat)
            yield found._replace(shifts=tuple(s for s in done if s.target), heading=heading)
        else:
            yield found._replace(question=say("spok.finish-swap", seat=seat), extent="half")
