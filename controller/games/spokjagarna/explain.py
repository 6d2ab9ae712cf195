"""What the players may have meant by moving a piece. Figures are read in `explain_figures`."""

from controller.games.spokjagarna import agda, helping, looking
from controller.games.spokjagarna.data import TOKENS
from controller.games.spokjagarna.explain_figures import Interpretations, figure, reading
from controller.games.spokjagarna.house_map import SHED
from controller.games.spokjagarna.setup import Ruleset, board_of
from controller.games.spokjagarna.state import GONE, UNKNOWN, State
from controller.rules.errors import Refused
from controller.rules.pieces import Difference, Hint, Objection, Reading, Shift
from controller.rules.play import TABLE, Action
from controller.rules.words import say


def explain(
    ruleset: Ruleset, state: State, difference: Difference
) -> list[Reading | Objection | Hint]:
    if state.phase in ("deal", "over"):
        return []
    found: list[Reading | Objection | Hint] = []
    for shift in difference.shifts:
        if shift.kind in ruleset.seats:
            found += figure(ruleset, state, shift, difference)
        elif shift.kind not in TOKENS:
            found += _help_token(ruleset, state, shift)
        elif shift.back:
            found += _face_down(ruleset, state, shift)
        else:
            found += _face_up(ruleset, state, shift, difference)
    return found


def _face_down(ruleset: Ruleset, state: State, shift: Shift) -> Interpretations:
    """Read a moved face-down token. The result must not depend on its kind, which is secret."""
    circle = shift.source
    if circle is None or looking.token_at(ruleset, state, circle) == GONE:
        return
    mover = state.mover
    lookers = [hunter.seat for hunter in state.hunters if hunter.may_lift == circle]
    if circle == mover.at and _may_have_rolled_to_look(ruleset, state):
        look = (Action(mover.seat, "look"),) if state.phase == "play" else ()
        text = say("spok.tap-look", seat=mover.seat, place=circle)
        if shift.target is None:
            yield Hint(shift, text, look)
            return
        if shift.target == board_of(mover.seat):
            yield Reading(look, (shift,), text, "half")
    if not lookers:
        yield Objection(shift, Refused("peeking", places=(circle,), place=circle))
    elif shift.target is not None:
        yield Objection(shift, Refused("token-stays", places=(circle,), place=circle))
    else:
        yield Hint(shift, say("spok.put-token-back", seat=lookers[-1], place=circle))


def _may_have_rolled_to_look(ruleset: Ruleset, state: State) -> bool:
    """With real dice, a player rolls and turns the token, and only then taps the roll."""
    is_on_offer = state.phase == "play" and looking.may_look(ruleset, state)
    return ruleset.real_dice and (is_on_offer or state.phase == "look")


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
        yield reading(shift, Action(mover.seat, "give", clue))
    elif shift.came_from(board) and shift.target == SHED and _may_have_asked(ruleset, state):
        ask = (Action(mover.seat, "ask"),) if state.phase == "play" else ()
        yield Reading(ask, (shift,), say("spok.tap-ask", seat=mover.seat), "half")
    elif shift.came_from(SHED):
        for seat in ruleset.seats:
            if shift.target == board_of(seat):
                yield reading(shift, Action(seat, "take", clue))
        out_of_sight = shift.target is None and board in difference.blind
        if out_of_sight and shift.kind in agda.takeable(state):
            yield reading(shift, Action(mover.seat, "take", clue))


def _may_have_asked(ruleset: Ruleset, state: State) -> bool:
    is_on_offer = state.phase == "play" and agda.may_ask(state)
    return ruleset.real_dice and (is_on_offer or state.phase == "ask")


def _help_token(ruleset: Ruleset, state: State, shift: Shift) -> Interpretations:
    """A tagged token is shown to the table by laying it on the triangle."""
    if shift.kind not in ruleset.help or shift.target is None:
        return
    seat = state.mover.seat
    drawn = Action(seat, "drawn", (shift.kind,))
    if ruleset.help[shift.kind].effect == "tripwire" and shift.target in ruleset.house_map.blues:
        yield reading(shift, Action(seat, "tripwire", (shift.target,)))
    elif state.phase == "draw":
        yield reading(shift, drawn)
    elif helping.may_call(ruleset, state):
        yield reading(shift, Action(seat, "help"), drawn)
