"""Calling for help on a triangle, and what each help token does."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from controller.games.spokjagarna.actions import close_move
from controller.games.spokjagarna.data import Effect, HelpToken
from controller.games.spokjagarna.house_map import AGDA, SHED, kind_of
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import Outcome, State, arrived, minus
from controller.rules.errors import Refused
from controller.rules.play import Cue, Event, Step
from controller.rules.words import say


def may_call(ruleset: Ruleset, state: State) -> bool:
    on_triangle = kind_of(state.mover.at) == "help"
    has_call = state.turn.may_call and not _is_over_limit(ruleset, state)
    return on_triangle and has_call and state.bag_count > 0


def _is_over_limit(ruleset: Ruleset, state: State) -> bool:
    # Revision 1: one call a turn, however many landings it had.
    return ruleset.is_revision_1 and state.turn.helped


def call(ruleset: Ruleset, state: State) -> Outcome:
    if kind_of(state.mover.at) != "help":
        raise Refused("not-here", "help")
    if _is_over_limit(ruleset, state):
        raise Refused("not-here", "helped")
    if state.turn.helped and not state.turn.may_call:
        raise Refused("not-here", "helped-here")
    if not state.turn.may_call:
        raise Refused("not-here" if state.turn.rolled else "not-rolled", "no-landing")
    if not state.bag_count:
        raise Refused("not-here", "empty-bag")
    return Step(replace(close_move(state), phase="draw"))


def drawn(ruleset: Ruleset, state: State, kind: str) -> Outcome:
    if kind not in state.bag:
        raise Refused("not-here", "bag")
    hunter, token = state.mover, ruleset.help[kind]
    rolled = state.turn.rolled and not ruleset.roll_again
    turn = replace(state.turn, helped=True, may_call=False, rolled=rolled)
    state = replace(state, phase="play", turn=turn, bag=minus(state.bag, kind))
    cue: Cue = "boo" if token.effect == "boo" else "gift"
    read_out = Event(cue, say("spok.drew", seat=hunter.seat, token=kind), hunter.seat, (), (kind,))
    effect = _EFFECTS[token.effect](ruleset, state, token)
    return Step(effect.state, (read_out, *effect.events))


def swap(ruleset: Ruleset, state: State, seat: str) -> Outcome:
    mover = state.mover
    if seat == mover.seat or seat not in ruleset.seats:
        raise Refused("not-here", "swap")
    other = state.hunter(seat)
    for hunter, space in ((mover, other.at), (other, mover.at)):
        state = state.with_hunter(arrived(hunter, space, swapped=True))
    text = say("spok.swapped", seat=mover.seat, other=seat)
    event = Event("move", text, mover.seat, (mover.at, other.at))
    return Step(replace(state, phase="play"), (event,))


def _jump(ruleset: Ruleset, state: State, space: str) -> Outcome:
    hunter = state.mover
    if space not in ruleset.house_map.neighbours:  # A story's map may lack it.
        return Step(state)
    text = say("spok.jumped", seat=hunter.seat, place=space)
    event = Event("move", text, hunter.seat, (hunter.at, space))
    return Step(state.with_hunter(arrived(hunter, space)), (event,))


def _keep_tripwire(ruleset: Ruleset, state: State, token: HelpToken) -> Outcome:
    return Step(state.with_hunter(replace(state.mover, tripwires=state.mover.tripwires + 1)))


def _miss_turn(ruleset: Ruleset, state: State, token: HelpToken) -> Outcome:
    return Step(state.with_hunter(replace(state.mover, misses=state.mover.misses + 1)))


def _grant_steps(ruleset: Ruleset, state: State, token: HelpToken) -> Outcome:
    return Step(replace(state, turn=replace(state.turn, pips=token.steps, trusted=False)))


def _leave_to_host(ruleset: Ruleset, state: State, token: HelpToken) -> Outcome:
    return Step(state, (Event("remind", say("spok.host-decides"), state.mover.seat),))


def _nothing(ruleset: Ruleset, state: State, token: HelpToken) -> Outcome:
    return Step(state)


_EFFECTS: Mapping[Effect, Callable[[Ruleset, State, HelpToken], Outcome]] = {
    "swap": lambda ruleset, state, token: Step(replace(state, phase="swap")),
    "to-shed": lambda ruleset, state, token: _jump(ruleset, state, SHED),
    "to-agda": lambda ruleset, state, token: _jump(ruleset, state, AGDA),
    "tripwire": _keep_tripwire,
    "move": _grant_steps,
    "miss-turn": _miss_turn,
    "host": _leave_to_host,
    "boo": _nothing,
    "none": _nothing,
}
