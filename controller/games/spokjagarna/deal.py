"""Setting up: one token on each circle, and each figurine on a start."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from controller.games.spokjagarna.actions import begin_turn
from controller.games.spokjagarna.data import BAG, TOKENS
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import GONE, UNKNOWN, Hunter, Outcome, State, Turn
from controller.rules.errors import Refused
from controller.rules.pieces import Dealt
from controller.rules.play import TABLE, Action, Event, Step
from controller.rules.words import say


def start(ruleset: Ruleset) -> State:
    hunters = tuple(Hunter(seat) for seat in ruleset.seats)
    tokens = (GONE,) * len(ruleset.house_map.circles)
    return State(hunters, tokens, ruleset.full_bag, phase="deal", turn=Turn(number=0))


def fair_deal(ruleset: Ruleset, random: Random) -> dict[str, tuple[str, ...]]:
    tokens = list(Counter(ruleset.clue_mix).elements())
    random.shuffle(tokens)
    lying: dict[str, tuple[str, ...]] = {
        circle: (kind,) for circle, kind in zip(ruleset.house_map.circles, tokens, strict=True)
    }
    for seat in ruleset.seats:
        start = random.choice(ruleset.house_map.starts)
        lying[start] = (*lying.get(start, ()), seat)
    if ruleset.tagged_bag:
        lying[BAG] = ruleset.full_bag
    return lying


def check_deal(ruleset: Ruleset, dealt: Dealt) -> Action:
    """The `deal` action: each circle's token, then each seat's start, or `unknown` for either."""
    tokens = _read_tokens(ruleset, dealt)
    starts = _read_starts(ruleset, dealt)
    if not dealt.vouched:
        _check_complete(ruleset, dealt, tokens, starts)
    args = [tokens.get(circle, UNKNOWN) for circle in ruleset.house_map.circles]
    args += [starts.get(seat, UNKNOWN) for seat in ruleset.seats]
    return Action(TABLE, "deal", tuple(args))


def _read_tokens(ruleset: Ruleset, dealt: Dealt) -> dict[str, str]:
    tokens = {}
    for place, kinds in sorted(dealt.lying.items()):
        here = [kind for kind in kinds if kind in TOKENS]
        if here and place not in ruleset.circle_number:
            raise Refused("deal-stray", places=(place,), place=place)
        if len(here) > 1:
            raise Refused("deal-crowded", places=(place,), place=place)
        if here:
            tokens[place] = here[0]
    if Counter(tokens.values()) - Counter(ruleset.clue_mix):
        # Lighting the circles would show where tokens of one kind lie.
        raise Refused("deal-mix")
    return tokens


def _read_starts(ruleset: Ruleset, dealt: Dealt) -> dict[str, str]:
    starts = {kind: place for place, kinds in dealt.lying.items() for kind in kinds}
    for seat in ruleset.seats:
        if seat in starts and starts[seat] not in ruleset.house_map.starts:
            raise Refused("deal-start", places=ruleset.house_map.starts, seat=seat)
    return {seat: starts[seat] for seat in ruleset.seats if seat in starts}


def _check_complete(
    ruleset: Ruleset, dealt: Dealt, tokens: dict[str, str], starts: dict[str, str]
) -> None:
    unread = [circle for circle in ruleset.house_map.circles if circle not in tokens]
    if bare := tuple(circle for circle in unread if circle not in dealt.blind):
        raise Refused("deal-unread", "tokens", places=bare, count=len(bare))
    absent = tuple(seat for seat in ruleset.seats if seat not in starts)
    if absent and not dealt.blind.issuperset(ruleset.house_map.starts):
        raise Refused("deal-unread", "figurines", places=ruleset.house_map.starts, seats=absent)
    if unread or absent:
        raise Refused("deal-unread", "blind", places=tuple(unread))


def deal(ruleset: Ruleset, state: State, *args: str) -> Outcome:
    count = len(ruleset.house_map.circles)
    tokens, starts = args[:count], args[count:]
    if (
        len(starts) != len(ruleset.seats)
        or Counter(kind for kind in tokens if kind != UNKNOWN) - Counter(ruleset.clue_mix)
        or not {*ruleset.house_map.starts, UNKNOWN}.issuperset(starts)
    ):
        raise Refused("deal-mix")
    hunters = tuple(
        Hunter(seat)
        if start == UNKNOWN
        else Hunter(seat, start, unstarted=not ruleset.is_revision_1)
        for seat, start in zip(ruleset.seats, starts, strict=True)
    )
    state = replace(state, hunters=hunters, tokens=tokens, phase="starts")
    return _begin_when_placed(state, Event("note", say("spok.dealt")))


def pick_start(ruleset: Ruleset, state: State, seat: str, space: str) -> Outcome:
    if space not in ruleset.house_map.starts:
        raise Refused("deal-start", places=ruleset.house_map.starts, seat=seat)
    event = Event("move", say("spok.started", seat=seat, place=space), seat, (space,))
    return _begin_when_placed(state.with_hunter(Hunter(seat, space)), event)


def change_start(ruleset: Ruleset, state: State, seat: str, space: str) -> Outcome:
    """The deal has put the figure on a start, and its player would rather have another."""
    if not may_change_start(state, seat):
        raise Refused("not-now", "start")
    if space not in ruleset.house_map.starts or space == state.hunter(seat).at:
        raise Refused("deal-start", places=ruleset.house_map.starts, seat=seat)
    event = Event("move", say("spok.started", seat=seat, place=space), seat, (space,))
    return Step(state.with_hunter(replace(state.hunter(seat), at=space)), (event,))


def may_change_start(state: State, seat: str) -> bool:
    is_rolling = seat == state.mover.seat and state.phase != "play"
    is_unstarted = any(hunter.seat == seat and hunter.unstarted for hunter in state.hunters)
    return is_unstarted and not is_rolling and not state.winner


def _begin_when_placed(state: State, event: Event) -> Outcome:
    if all(hunter.at for hunter in state.hunters):
        return begin_turn(state, 0, event)
    return Step(state, (event,))
