"""What the players may have meant by moving a piece."""

from collections.abc import Iterator

from controller.games.spokjagarna import actions, agda, helping, looking
from controller.games.spokjagarna.data import TOKENS
from controller.games.spokjagarna.house_map import SHED
from controller.games.spokjagarna.setup import Ruleset, board_of
from controller.games.spokjagarna.state import GONE, UNKNOWN, State
from controller.rules.errors import Refused
from controller.rules.pieces import Difference, Objection, Reading, Shift
from controller.rules.play import TABLE, Action
from controller.rules.words import say

Interpretations = Iterator[Reading | Objection]


def explain(ruleset: Ruleset, state: State, difference: Difference) -> list[Reading | Objection]:
    if state.phase in ("deal", "over"):
        return []
    found: list[Reading | Objection] = []
    for shift in difference.shifts:
        if shift.kind in ruleset.seats:
            found += _figurine(ruleset, state, shift, difference)
        elif shift.kind not in TOKENS:
            found += _help_token(ruleset, state, shift)
        elif shift.back:
            found += _face_down(ruleset, state, shift)
        else:
            found += _face_up(ruleset, state, shift, difference)
    return found


def _reading(shift: Shift, *meant: Action) -> Reading:
    seat, verb, args = meant[-1]
    return Reading(meant, (shift,), say(f"spok.question.{verb}", seat=seat, thing=args[0]))


def _figurine(
    ruleset: Ruleset, state: State, shift: Shift, difference: Difference
) -> Interpretations:
    seat, space = shift.kind, shift.target
    if space not in ruleset.house_map.neighbours:
        # Lifted, or on a space with no reader. A move to such a space is tapped on the phone.
        return
    if state.phase == "swap":
        yield from _swap(ruleset, state, shift, difference)
    elif not state.hunter(seat).at:
        yield _reading(shift, Action(seat, "start-at", (space,)))
    elif space != state.hunter(seat).at:
        move = Action(seat, "move", (space,))
        if seat == actions.may_take_over(ruleset, state):
            yield _reading(shift, Action(seat, "my-turn"), move)
        else:
            yield _reading(shift, move)


def _swap(ruleset: Ruleset, state: State, shift: Shift, difference: Difference) -> Interpretations:
    """Read a swap. It cannot be taken back, so it counts only when both figurines have moved."""
    mover = state.mover
    if shift.kind == mover.seat:
        others = [h for h in state.hunters if h.at == shift.target and h.seat != mover.seat]
    else:
        others = [state.hunter(shift.kind)] if shift.target == mover.at else []
    if not others:
        yield Objection(shift, Refused("table-not-ready", "answer", seat=mover.seat))
    for other in others:
        goes_to = {mover.seat: other.at, other.seat: mover.at}
        done = tuple(
            each
            for each in difference.shifts
            if each.kind in goes_to and difference.may_be_at(each, goes_to[each.kind])
        )
        reading = _reading(shift, Action(mover.seat, "swap", (other.seat,)))
        if len(done) == 2:
            yield reading._replace(shifts=tuple(each for each in done if each.target))
        else:
            yield reading._replace(question=say("spok.finish-swap", seat=mover.seat), extent="half")


def _face_down(ruleset: Ruleset, state: State, shift: Shift) -> Interpretations:
    """Read a moved face-down token. The result must not depend on its kind, which is secret."""
    circle = shift.source
    if circle is None or looking.token_at(ruleset, state, circle) == GONE:
        return
    if all(hunter.may_lift != circle for hunter in state.hunters):
        yield Objection(shift, Refused("peeking", places=(circle,), place=circle))
    elif shift.target is not None:
        yield Objection(shift, Refused("token-stays", places=(circle,), place=circle))


def _face_up(
    ruleset: Ruleset, state: State, shift: Shift, difference: Difference
) -> Interpretations:
    mover, clue = state.mover, (shift.kind,)
    board = board_of(mover.seat)
    if shift.target and looking.token_at(ruleset, state, shift.target) == UNKNOWN:
        # The referee may guess that this tag came from a clue board with no reader. It is far
        # likelier to be this circle's own token, read for the first time.
        if shift.source is None or shift.source in difference.blind:
            learn = Action(TABLE, "learn", (shift.target, shift.kind))
            yield Reading((learn,), (shift,), say("spok.question.learn", place=shift.target))
    elif state.phase == "give" and shift.came_from(board) and difference.may_be_at(shift, SHED):
        yield _reading(shift, Action(mover.seat, "give", clue))
    elif shift.came_from(SHED):
        for seat in ruleset.seats:
            if shift.target == board_of(seat):
                yield _reading(shift, Action(seat, "take", clue))
        out_of_sight = shift.target is None and board in difference.blind
        if out_of_sight and shift.kind in agda.takeable(state):
            yield _reading(shift, Action(mover.seat, "take", clue))


def _help_token(ruleset: Ruleset, state: State, shift: Shift) -> Interpretations:
    """A tagged token is shown to the table by laying it on the triangle."""
    if shift.kind not in ruleset.help or shift.target is None:
        return
    seat = state.mover.seat
    drawn = Action(seat, "drawn", (shift.kind,))
    if ruleset.help[shift.kind].effect == "tripwire" and shift.target in ruleset.house_map.blues:
        yield _reading(shift, Action(seat, "tripwire", (shift.target,)))
    elif state.phase == "draw":
        yield _reading(shift, drawn)
    elif helping.may_call(ruleset, state):
        yield _reading(shift, Action(seat, "help"), drawn)
