"""Aunt Agda, who lends vacuums, and her shed, where forfeited clues end up."""

from msgspec.structs import replace

from controller.games.spokjagarna.actions import close_move, pass_turn
from controller.games.spokjagarna.house_map import AGDA, SHED
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import Outcome, State, minus, plus
from controller.rules.errors import Refused
from controller.rules.play import Event, Step
from controller.rules.words import say


def may_ask(state: State) -> bool:
    return state.mover.at == AGDA and state.turn.may_act and not state.mover.vacuum


def ask(ruleset: Ruleset, state: State) -> Outcome:
    if state.mover.at != AGDA:
        raise Refused("not-here", "ask", places=(AGDA,))
    if state.mover.vacuum:
        raise Refused("already-held", "vacuum")
    if not state.turn.may_act:
        raise Refused("already-rolled", "no-landing")
    return Step(replace(close_move(state), phase="ask"))


def rolled(ruleset: Ruleset, state: State, face: str) -> Outcome:
    hunter = state.mover
    seat = hunter.seat
    die = Event("dice", say("spok.asked", seat=seat, clue=face), seat, (AGDA,), (face,))
    if face in hunter.clues:
        lent = Event("gift", say("spok.lent", seat=seat), seat, (AGDA,), ("vacuum",))
        return pass_turn(state.with_hunter(replace(hunter, vacuum=True)), die, lent)
    bothered = Event("cancel", say("spok.bothered", seat=seat), seat, (AGDA,), (AGDA,))
    if hunter.clues:
        return Step(replace(state, phase="give"), (die, bothered))
    return pass_turn(state, die, bothered)


def give(ruleset: Ruleset, state: State, clue: str) -> Outcome:
    hunter = state.mover
    if clue not in hunter.clues:
        raise Refused("not-here", "give")
    state = state.with_hunter(replace(hunter, clues=minus(hunter.clues, clue)))
    text = say("spok.gave", seat=hunter.seat, clue=clue)
    gave = Event("take", text, hunter.seat, (SHED,), (clue,))
    return pass_turn(replace(state, shed=plus(state.shed, clue)), gave)


def takeable(state: State) -> tuple[str, ...]:
    hunter = state.mover
    if hunter.at != SHED or not state.turn.may_act:
        return ()
    return tuple(clue for clue in dict.fromkeys(state.shed) if clue not in hunter.clues)


def take(ruleset: Ruleset, state: State, *clues: str) -> Outcome:
    hunter, shed = state.mover, state.shed
    if hunter.at != SHED:
        raise Refused("not-here", "take", places=(SHED,))
    if not state.turn.may_act:
        raise Refused("already-rolled", "no-landing")
    for clue in clues:
        if clue in hunter.clues:
            raise Refused("already-held", clue=clue)
        if clue not in shed:
            raise Refused("not-here", "shed")
        hunter, shed = replace(hunter, clues=plus(hunter.clues, clue)), minus(shed, clue)
    text = say("spok.took", seat=hunter.seat, clues=clues)
    state = replace(close_move(state).with_hunter(hunter), shed=shed)
    return Step(state, (Event("take", text, hunter.seat, (SHED,), clues),))
