"""The steps of a turn: laying tripwires, rolling, moving, and passing the turn on."""

from msgspec.structs import replace

from controller.games.spokjagarna.setup import MOST_PIPS, Ruleset
from controller.games.spokjagarna.state import Outcome, State, Turn, arrived, plus
from controller.rules.errors import Refused
from controller.rules.play import Event, Step
from controller.rules.words import say


def free_blues(ruleset: Ruleset, state: State) -> list[str]:
    taken = {*state.blocked, *(hunter.at for hunter in state.hunters)}
    return [space for space in ruleset.house_map.blues if space not in taken]


def lay_tripwire(ruleset: Ruleset, state: State, space: str) -> Outcome:
    hunter = state.mover
    if not hunter.tripwires:
        raise Refused("no-tripwire")
    if state.turn.rolled:
        raise Refused("already-rolled", "tripwire")
    if space not in ruleset.house_map.blues:
        raise Refused("not-here", "tripwire")
    if space not in free_blues(ruleset, state):
        raise Refused("occupied", places=(space,), place=space)
    state = state.with_hunter(replace(hunter, tripwires=hunter.tripwires - 1))
    turn = state.turn
    if turn.origin:
        turn = replace(turn, pips=0, origin="")
    # Revision 1: laying a tripwire gave up the call for help that a swap had earned.
    if ruleset.is_revision_1:
        turn = replace(turn, may_call=False)
    state = replace(state, blocked=plus(state.blocked, space), turn=turn)
    text = say("spok.tripwire", seat=hunter.seat, place=space)
    return Step(state, (Event("remind", text, hunter.seat, (space,), ("tripwire",)),))


def roll(ruleset: Ruleset, state: State) -> Outcome:
    if state.turn.rolled:
        raise Refused("already-rolled")
    return Step(replace(state, phase="roll"))


def rolled(ruleset: Ruleset, state: State, face: str) -> Outcome:
    seat = state.mover.seat
    event = Event("dice", say("spok.rolled", seat=seat, count=int(face)), seat, things=(face,))
    return Step(_begin_move(state, int(face)), (event,))


def _begin_move(state: State, pips: int | None) -> State:
    turn = Turn(
        state.turn.player,
        state.turn.number,
        rolled=True,
        pips=pips or MOST_PIPS,
        trusted=pips is None,
        may_act=False,
        helped=state.turn.helped,
        may_end=True,
    )
    if state.mover.may_lift or state.mover.unstarted:
        state = state.with_hunter(replace(state.mover, may_lift="", unstarted=False))
    return replace(state, phase="play", turn=turn)


def steps_left(ruleset: Ruleset, state: State) -> int:
    """How many steps a move may take now. Under `trust-pips` that is six, without a roll."""
    turn = state.turn
    if turn.origin:
        return 0
    return turn.pips or (MOST_PIPS if ruleset.trusts_pips and not turn.rolled else 0)


def move(ruleset: Ruleset, state: State, space: str) -> Outcome:
    if space not in ruleset.house_map.neighbours:
        raise Refused("not-here", "no-space")
    steps = _steps_to(ruleset, state, space)
    if not steps:
        return Step(state)
    if not state.turn.pips:
        state = _begin_move(state, None)
    hunter = state.mover
    turn = replace(state.turn, origin=hunter.at, may_act=True, may_call=True)
    state = replace(state.with_hunter(arrived(hunter, space)), turn=turn)
    text = say("spok.moved", seat=hunter.seat, count=steps, place=space)
    return Step(state, (Event("move", text, hunter.seat, (hunter.at, space)),))


def _steps_to(ruleset: Ruleset, state: State, space: str) -> int:
    turn = state.turn
    pips = turn.pips or steps_left(ruleset, state)
    if not pips:
        if turn.rolled:
            raise Refused("too-far", "moved")
        raise Refused("not-rolled", "real" if ruleset.real_dice else "move", seat=state.mover.seat)
    origin = turn.origin or state.mover.at
    steps = ruleset.house_map.distances(origin, state.blocked).get(space, pips + 1)
    if steps > pips:
        if ruleset.house_map.distances(origin, ()).get(space, pips + 1) <= pips:
            raise Refused("blocked", places=state.blocked)
        raise Refused("too-far", count=pips)
    if turn.origin:
        # A second move is not added to the first: `Game.amend` replaces the first with it.
        raise Refused("too-far", "moved")
    return steps


def close_move(state: State) -> State:
    """Make the move final, because the player has acted on the space where it ended."""
    return replace(state, turn=replace(state.turn, pips=0, origin="", may_end=True))


def may_end(ruleset: Ruleset, state: State) -> bool:
    return state.turn.may_end or ruleset.trusts_pips


def end_turn(ruleset: Ruleset, state: State) -> Outcome:
    if not may_end(ruleset, state):
        raise Refused("not-rolled")
    return pass_turn(state)


def may_take_over(ruleset: Ruleset, state: State) -> str | None:
    """With real dice, the next player, if they may end this turn by beginning their own."""
    if not (ruleset.real_dice and state.phase == "play" and state.turn.may_end):
        return None
    seat = pass_turn(state).state.mover.seat
    return None if seat == state.mover.seat else seat


def pass_turn(state: State, *events: Event) -> Outcome:
    player = (state.turn.player + 1) % len(state.hunters)
    while (hunter := state.hunters[player]).misses:
        state = state.with_hunter(replace(hunter, misses=hunter.misses - 1, swapped=False))
        events += (Event("note", say("spok.sits-out", seat=hunter.seat), hunter.seat),)
        player = (player + 1) % len(state.hunters)
    return begin_turn(state, player, *events)


def begin_turn(state: State, player: int, *events: Event) -> Outcome:
    hunter = state.hunters[player]
    if hunter.swapped:
        state = state.with_hunter(replace(hunter, swapped=False))
    turn = Turn(player, state.turn.number + 1, may_call=hunter.swapped)
    event = Event("turn", say("spok.turn", seat=hunter.seat), hunter.seat, (hunter.at,))
    return Step(replace(state, phase="play", turn=turn), (*events, event))
