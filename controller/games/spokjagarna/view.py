"""What a seat knows of a position."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from controller.games.spokjagarna import actions
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import GONE, UNKNOWN, State
from controller.rules.play import Shown


class HunterView(Struct, frozen=True):
    seat: str
    at: str
    clues: tuple[str, ...]
    vacuum: bool
    tripwires: int
    misses: int
    looked: bool


class PlayView(Struct, frozen=True):
    """`tokens` are the circles that still hold one. `reach` is where the move may end.

    It stays while the move can be changed, and then includes `origin`, where the move began.
    `seen` is the seat's own, under the house rule `remember`; all the rest is public.
    """

    hunters: tuple[HunterView, ...]
    tokens: tuple[str, ...]
    shed: tuple[str, ...]
    blocked: tuple[str, ...]
    bag: int
    pips: int
    origin: str
    reach: tuple[str, ...]
    seen: Shown


def view(ruleset: Ruleset, state: State, seat: str) -> PlayView:
    tokens = tuple(
        c for c, token in zip(ruleset.house_map.circles, state.tokens, strict=True) if token
    )
    seen = state.hunter(seat).seen if seat in ruleset.seats else ()
    return PlayView(
        hunters=tuple(
            HunterView(h.seat, h.at, h.clues, h.vacuum, h.tripwires, h.misses, h.looked)
            for h in state.hunters
        ),
        tokens=tokens,
        shed=state.shed,
        blocked=state.blocked,
        bag=state.bag_count,
        pips=0 if state.turn.trusted else state.turn.pips,
        origin=state.turn.origin,
        reach=reach(ruleset, state),
        seen=tuple(pair for pair in seen if pair[0] in tokens),
    )


def reach(ruleset: Ruleset, state: State) -> tuple[str, ...]:
    turn = state.turn
    if state.phase != "play":
        return ()
    if turn.origin:
        return (turn.origin, *ruleset.house_map.within(turn.origin, turn.pips, state.blocked))
    return tuple(
        ruleset.house_map.within(state.mover.at, actions.steps_left(ruleset, state), state.blocked)
    )


def disguise(ruleset: Ruleset, state: State, seat: str, random: Random) -> State:
    """The position with the tokens that `seat` does not remember dealt anew."""
    lying = dict(zip(ruleset.house_map.circles, state.tokens, strict=True))
    known = dict(state.hunter(seat).seen) if seat in ruleset.seats else {}
    hidden = [c for c, kind in lying.items() if kind not in (GONE, UNKNOWN) and c not in known]
    mixed = dict(zip(hidden, random.sample([lying[c] for c in hidden], len(hidden)), strict=True))
    hunters = tuple(
        replace(hunter, seen=tuple((c, mixed.get(c, kind)) for c, kind in hunter.seen))
        for hunter in state.hunters
    )
    return replace(state, tokens=tuple((lying | mixed).values()), hunters=hunters)
