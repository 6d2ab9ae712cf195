"""A position. Only `State.tokens` and `Hunter.seen` are secret."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from controller.rules.play import Step

GONE = ""
"""A circle whose token has been taken."""
UNKNOWN = "unknown"
"""A token that no reader has seen."""

Phase = Literal[
    "deal", "starts", "play", "roll", "look", "enter", "ask", "give", "draw", "swap", "over"
]  # fmt: skip
"""`play` is the turn itself. The phases after it each wait for one die, draw or answer."""


class Hunter(Struct, frozen=True):
    seat: str
    at: str = ""
    """Empty until the table knows which start was picked."""
    clues: tuple[str, ...] = ()
    vacuum: bool = False
    tripwires: int = 0
    misses: int = 0
    """Turns to sit out."""
    looked: bool = False
    """Has seen the token here since arriving."""
    may_lift: str = ""
    """The circle of their last look, for as long as they may lift its token."""
    swapped: bool = False
    """Was left here by a swap, and so may call for help next turn if this is a triangle."""
    unstarted: bool = False
    """Has not begun a turn yet, and so may still change to another start."""
    seen: tuple[tuple[str, str], ...] = ()
    """Each circle that they looked at, and its token, under the house rule `remember`."""


class Turn(Struct, frozen=True):
    player: int = 0
    number: int = 1
    rolled: bool = False
    pips: int = 0
    """The steps that the move may take, until it is closed."""
    trusted: bool = False
    """The pips of a real die were not entered, so `pips` is only the most that they can be."""
    origin: str = ""
    """Where the move began, while it can still be changed."""
    may_act: bool = True
    """False after a roll, until the hunter lands somewhere."""
    may_call: bool = False
    """A landing, or a swap before this turn, has earned a call for help that is not yet used."""
    helped: bool = False
    """The player has drawn a help token in this turn."""
    may_end: bool = False


class State(Struct, frozen=True):
    hunters: tuple[Hunter, ...]
    tokens: tuple[str, ...]
    """One for each circle, in the map's order."""
    bag: tuple[str, ...]
    phase: Phase = "play"
    turn: Turn = Turn()
    shed: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()
    lost: int = 0
    """How many tokens of `bag` the host has declared missing from the real bag."""
    winner: str | None = None

    @property
    def mover(self) -> Hunter:
        return self.hunters[self.turn.player]

    @property
    def bag_count(self) -> int:
        return len(self.bag) - self.lost

    def hunter(self, seat: str) -> Hunter:
        return next(hunter for hunter in self.hunters if hunter.seat == seat)

    def with_hunter(self, changed: Hunter) -> "State":
        hunters = [changed if each.seat == changed.seat else each for each in self.hunters]
        return replace(self, hunters=tuple(hunters))

    def with_token(self, circle_number: int, kind: str) -> "State":
        tokens = (*self.tokens[:circle_number], kind, *self.tokens[circle_number + 1 :])
        return replace(self, tokens=tokens)


Outcome = Step[State]


def plus(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """Kept sorted, so that equal positions compare equal."""
    return tuple(sorted((*items, item)))


def minus(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def arrived(hunter: Hunter, space: str, *, swapped: bool = False) -> Hunter:
    return replace(hunter, at=space, looked=False, swapped=swapped, unstarted=False)
