"""Where the pieces should lie."""

from collections import Counter
from collections.abc import Iterator

from controller.games.spokjagarna.data import BAG, SEATS, USED
from controller.games.spokjagarna.house_map import SHED
from controller.games.spokjagarna.setup import Ruleset, board_of
from controller.games.spokjagarna.state import GONE, UNKNOWN, State
from controller.rules.pieces import Demand, Errand, Layout
from controller.rules.words import say

BACK = "face-down-token"


def layout(ruleset: Ruleset, state: State) -> Layout:
    demands = [Demand(hunter.seat, hunter.at) for hunter in state.hunters if hunter.at]
    demands += [
        Demand(kind, circle, BACK)
        for circle, kind in zip(ruleset.house_map.circles, state.tokens, strict=True)
        if kind not in (GONE, UNKNOWN)
    ]
    demands += [Demand(clue, board_of(h.seat)) for h in state.hunters for clue in h.clues]
    demands += [Demand(clue, SHED) for clue in state.shed]
    ignored = frozenset(SEATS).difference(ruleset.seats)
    if not ruleset.tagged_bag:
        return Layout(tuple(demands), ignored=ignored.union(ruleset.help))
    seat = state.mover.seat
    draw = Errand(say("spok.draw-tagged", seat=seat), BAG, state.mover.at, seat)
    errands = (draw,) if state.phase == "draw" else ()
    return Layout((*demands, *_help_demands(ruleset, state)), errands, ignored)


def _help_demands(ruleset: Ruleset, state: State) -> Iterator[Demand]:
    yield from (Demand(kind, BAG) for kind in state.bag)
    kept = [board_of(hunter.seat) for hunter in state.hunters for _ in range(hunter.tripwires)]
    kept += state.blocked
    for kind in (Counter(ruleset.full_bag) - Counter(state.bag)).elements():
        in_play = ruleset.help[kind].effect == "tripwire" and kept
        yield Demand(kind, kept.pop() if in_play else USED)
