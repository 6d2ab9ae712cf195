"""Looking under a token, and catching the ghost.

Players bluff about what they saw. So a duplicate, a blank and the ghost must take one and the
same path through this file: they differ only in the reveal, and in the hunter's own memory.
"""

from msgspec.structs import replace

from controller.games.spokjagarna.actions import close_move, pass_turn
from controller.games.spokjagarna.data import CLUES, GHOST, TOKENS
from controller.games.spokjagarna.house_map import AGDA
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import GONE, UNKNOWN, Outcome, State, plus
from controller.rules.errors import Refused
from controller.rules.play import Event, Reveal, Step
from controller.rules.words import say

PIPS_TO_LOOK = 3
LOOK_SECONDS = 10.0


def token_at(ruleset: Ruleset, state: State, space: str) -> str:
    number = ruleset.circle_number.get(space)
    return GONE if number is None else state.tokens[number]


def may_look(ruleset: Ruleset, state: State) -> bool:
    hunter = state.mover
    return state.turn.may_act and not hunter.looked and token_at(ruleset, state, hunter.at) != GONE


def look(ruleset: Ruleset, state: State) -> Outcome:
    if token_at(ruleset, state, state.mover.at) == GONE:
        raise Refused("not-here", "look")
    if state.mover.looked:
        raise Refused("not-here", "looked")
    if not state.turn.may_act:
        raise Refused("already-rolled", "no-landing")
    return Step(replace(close_move(state), phase="look"))


def rolled(ruleset: Ruleset, state: State, face: str) -> Outcome:
    seat, circle = state.mover.seat, state.mover.at
    lucky = int(face) >= PIPS_TO_LOOK
    text = say("spok.may-look" if lucky else "spok.may-not-look", seat=seat, pips=int(face))
    die = Event("dice", text, seat, (circle,), (face,))
    if not lucky:
        # Nobody may lift this token now, not even a player who looked at it earlier: the table
        # could not tell their hand from this player's.
        hunters = [
            replace(each, may_lift="") if each.seat == seat or each.may_lift == circle else each
            for each in state.hunters
        ]
        return pass_turn(replace(state, hunters=tuple(hunters)), die)
    state = state.with_hunter(replace(state.mover, may_lift=circle))
    kind = token_at(ruleset, state, circle)
    if kind == UNKNOWN:
        return Step(replace(state, phase="enter"), (die,))
    return _see(ruleset, state, kind, die)


def could_be_hidden(ruleset: Ruleset, state: State) -> list[str]:
    """The kinds of token of which at least one may still be face down."""
    face_up = [*state.shed, *(clue for hunter in state.hunters for clue in hunter.clues)]
    return [kind for kind in TOKENS if face_up.count(kind) < ruleset.clue_mix.get(kind, 0)]


def saw(ruleset: Ruleset, state: State, kind: str) -> Outcome:
    """A player enters a token that no reader has seen. It counts for this look only."""
    if kind not in could_be_hidden(ruleset, state):
        raise Refused("not-here", "token")
    read_since = token_at(ruleset, state, state.mover.at)
    return _see(ruleset, state, kind if read_since == UNKNOWN else read_since)


def _see(ruleset: Ruleset, state: State, kind: str, *events: Event) -> Outcome:
    hunter = replace(state.mover, looked=True)
    seat, circle = hunter.seat, hunter.at
    reveals = (Reveal("look", (seat,), ((circle, kind),), LOOK_SECONDS),)
    if ruleset.remember:
        seen = dict(hunter.seen) | {circle: kind}
        hunter = replace(hunter, seen=tuple(sorted(seen.items())))
    if hunter.vacuum and kind == GHOST:
        events += (
            Event("catch", say("spok.caught", seat=seat, place=circle), seat, (circle,), (GHOST,)),
            Event("win", say("spok.won", seat=seat), seat),
        )
        return Step(replace(state.with_hunter(hunter), phase="over", winner=seat), events, reveals)
    if hunter.vacuum:
        hunter = replace(hunter, vacuum=False)
        events += (
            Event("miss", say("spok.missed", seat=seat, place=circle), seat, (circle,)),
            Event("remind", say("spok.vacuum-back", seat=seat), seat, (AGDA,), ("vacuum",)),
        )
    if kind in CLUES and kind not in hunter.clues:
        hunter = replace(hunter, clues=plus(hunter.clues, kind))
        state = state.with_token(ruleset.circle_number[circle], GONE)
        text = say("spok.found", seat=seat, clue=kind, place=circle)
        events += (Event("take", text, seat, (circle,), (kind,)),)
    else:
        events += (Event("search", say("spok.left", seat=seat, place=circle), seat, (circle,)),)
    return pass_turn(state.with_hunter(hunter), *events)._replace(reveals=reveals)


def learn(ruleset: Ruleset, state: State, circle: str, kind: str) -> Outcome:
    """A reader has at last seen a token. Nobody is told."""
    if token_at(ruleset, state, circle) != UNKNOWN or kind not in TOKENS:
        raise Refused("not-here", "token")
    return Step(state.with_token(ruleset.circle_number[circle], kind))
