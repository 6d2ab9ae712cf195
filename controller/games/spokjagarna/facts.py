"""A position in a story's words: the facts that it expects, and the `given` lines that set them."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from controller.games.spokjagarna.data import CLUES, TOKENS, MapFile, Space, decode
from controller.games.spokjagarna.house_map import HouseMap, is_space
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import GONE, UNKNOWN, Hunter, State, Turn
from controller.rules.catalogue import unknown
from controller.rules.errors import BadInput
from controller.rules.game import Given

_FLAGS = ("vacuum", "looked", "swapped", "unstarted")
_COUNTS = ("tripwires", "misses")
_FIRST_START = "start-1"
_SPACES_IN_A_ROW = 8


def _yes_no(flag: bool) -> tuple[str, ...]:
    return ("yes" if flag else "no",)


def _unless_empty(value: str | None) -> tuple[str, ...]:
    return (value,) if value else ()


def _position(ruleset: Ruleset, state: State) -> dict[str, tuple[str, ...]]:
    """The facts that `given` can set."""
    found = {
        "turn": (state.mover.seat,),
        "winner": _unless_empty(state.winner),
        "shed.clues": state.shed,
        "blocked": state.blocked,
        "bag.drawn": tuple((Counter(ruleset.full_bag) - Counter(state.bag)).elements()),
        "bag": (str(state.bag_count),),
    }
    for hunter in state.hunters:
        seat = hunter.seat
        found[f"{seat}.at"] = _unless_empty(hunter.at)
        found[f"{seat}.clues"] = hunter.clues
        found[f"{seat}.may-lift"] = _unless_empty(hunter.may_lift)
        found[f"{seat}.remembers"] = tuple(f"{circle}={kind}" for circle, kind in hunter.seen)
        found |= {f"{seat}.{flag}": _yes_no(getattr(hunter, flag)) for flag in _FLAGS}
        found |= {f"{seat}.{count}": (str(getattr(hunter, count)),) for count in _COUNTS}
    for circle, kind in zip(ruleset.house_map.circles, state.tokens, strict=True):
        found[f"{circle}.token"] = _unless_empty(kind)
    return found


def fact(ruleset: Ruleset, state: State, name: str) -> tuple[str, ...]:
    known = _position(ruleset, state) | {"phase": (state.phase,), "pips": (str(state.turn.pips),)}
    if name not in known:
        raise unknown("fact", name, known)
    return known[name]


def givens(ruleset: Ruleset, state: State) -> list[Given] | None:
    turn = state.turn
    if state.phase != "play" or turn != Turn(turn.player, turn.number, may_call=turn.may_call):
        return None
    state = state.with_hunter(replace(state.mover, swapped=turn.may_call))
    stock = decode({}).map
    lines = []
    if ruleset.house_map.links != HouseMap(stock.spaces, stock.paths).links:
        lines += [Given("path", path) for path in ruleset.files.map.paths]
    usual = _position(ruleset, _default_position(ruleset))
    return lines + [
        Given(name, values)
        for name, values in _position(ruleset, state).items()
        if values != usual[name]
    ]


def story_map(lines: Sequence[Given]) -> MapFile | None:
    """The map that a story's `path` lines draw, if it has any."""
    paths = tuple(line.values for line in lines if line.fact == "path")
    if not paths:
        return None
    names = dict.fromkeys([*(space for path in paths for space in path), _FIRST_START])
    for name in names:
        if not is_space(name):
            raise BadInput(
                f"'{name}' does not say what kind of space it is. Use a name such as "
                "start-1, step-1, clue-1, help-1, blue-1, agda or shed."
            )
    rows = len(names) // _SPACES_IN_A_ROW + 1
    spaces = {
        name: Space((n % _SPACES_IN_A_ROW + 0.5) / _SPACES_IN_A_ROW, (n // _SPACES_IN_A_ROW) / rows)
        for n, name in enumerate(names)
    }
    return MapFile(1, spaces, paths)


def _default_position(ruleset: Ruleset) -> State:
    starts = ruleset.house_map.starts
    start = _FIRST_START if _FIRST_START in starts else starts[0]
    hunters = tuple(Hunter(seat, start) for seat in ruleset.seats)
    return State(hunters, (GONE,) * len(ruleset.house_map.circles), ruleset.full_bag)


class _Givens:
    """A story's `given` lines, each checked as it is read."""

    def __init__(self, ruleset: Ruleset, lines: Sequence[Given]) -> None:
        self.values = _position(ruleset, _default_position(ruleset))
        for name, values in lines:
            if name not in self.values and name != "path":
                raise unknown("fact", name, [*self.values, "path"])
            self.values[name] = values

    def some(self, name: str, what: str, known: Collection[str]) -> tuple[str, ...]:
        for value in self.values[name]:
            if value not in known:
                raise unknown(what, value, known)
        return tuple(sorted(self.values[name]))

    def maybe(self, name: str, what: str, known: Collection[str]) -> str:
        return self.one(name, what, known) if self.values[name] else ""

    def one(self, name: str, what: str, known: Collection[str]) -> str:
        if len(self.values[name]) != 1:
            raise BadInput(f"{name} takes one {what}.")
        return self.some(name, what, known)[0]

    def flag(self, name: str) -> bool:
        return self.one(name, "answer", ("yes", "no")) == "yes"

    def count(self, name: str, most: int = 99) -> int:
        text = " ".join(self.values[name]) or "0"
        if text not in map(str, range(most + 1)):
            raise BadInput(f"{name} takes a number from 0 to {most}, not '{text}'.")
        return int(text)


def stage(ruleset: Ruleset, lines: Sequence[Given]) -> State:
    given = _Givens(ruleset, lines)
    hunters = [_hunter(ruleset, given, seat) for seat in ruleset.seats]
    player = ruleset.seats.index(given.one("turn", "seat", ruleset.seats))
    turn = Turn(player, may_call=hunters[player].swapped)
    hunters[player] = replace(hunters[player], swapped=False)
    drawn = Counter(given.some("bag.drawn", "help token", ruleset.help))
    bag = tuple((Counter(ruleset.full_bag) - drawn).elements())
    counted = any(line.fact == "bag" for line in lines)
    winner = given.maybe("winner", "seat", ruleset.seats)
    return State(
        hunters=tuple(hunters),
        tokens=tuple(
            given.maybe(f"{circle}.token", "token", (*TOKENS, UNKNOWN))
            for circle in ruleset.house_map.circles
        ),
        bag=bag,
        phase="over" if winner else "play",
        turn=turn,
        shed=given.some("shed.clues", "clue", CLUES),
        blocked=given.some("blocked", "blue symbol", ruleset.house_map.blues),
        lost=len(bag) - given.count("bag", len(bag)) if counted else 0,
        winner=winner or None,
    )


def _hunter(ruleset: Ruleset, given: _Givens, seat: str) -> Hunter:
    memories = {f"{c}={kind}": (c, kind) for c in ruleset.house_map.circles for kind in TOKENS}
    remembered = given.some(f"{seat}.remembers", "memory", memories)
    return Hunter(
        seat=seat,
        at=given.one(f"{seat}.at", "space", ruleset.house_map.spaces),
        clues=given.some(f"{seat}.clues", "clue", CLUES),
        vacuum=given.flag(f"{seat}.vacuum"),
        tripwires=given.count(f"{seat}.tripwires"),
        misses=given.count(f"{seat}.misses"),
        looked=given.flag(f"{seat}.looked"),
        may_lift=given.maybe(f"{seat}.may-lift", "circle", ruleset.house_map.circles),
        swapped=given.flag(f"{seat}.swapped"),
        unstarted=given.flag(f"{seat}.unstarted"),
        seen=tuple(sorted(memories[memory] for memory in remembered)),
    )
