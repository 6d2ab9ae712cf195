"""What a game is. A game's package exports a `Box` as `BOX`; `catalogue` finds it there."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, Protocol

from msgspec import Struct

from controller.rules.hindsight import Hindsight, Moment
from controller.rules.pieces import Board, Dealt, Difference, Layout, Objection, Reading
from controller.rules.play import Action, Glow, Offer, Pending, Shown, State, Step, Weight

Setting = bool | int | str
Data = Mapping[str, Any]
"""A game's data files, by name (`map`, `dice`), each as plain JSON values with a `format`."""


class HouseRule(Struct, frozen=True):
    """Something that the host can switch in the lobby. Its label is `rule.<id>`."""

    id: str
    default: Setting
    choices: tuple[Setting, ...]


class Setup(Struct, frozen=True):
    """All that a game is played with. The journal keeps it, so that a replay needs no files.

    `revision` is the `Box.revision` that the game began under. A game must go on judging by that
    revision's rules, or its journal would no longer replay. `rules` lacks any house rule that
    was added after the game began.
    """

    game: str
    variant: str
    seats: tuple[str, ...]
    rules: Mapping[str, Setting]
    data: Data
    revision: int = 1


class Given(NamedTuple):
    """One `given` line of a story."""

    fact: str
    values: tuple[str, ...]


class Bot(Protocol):
    """A computer player. It is told only what its seat's phone is told."""

    def see(self, shown: Shown) -> None:
        """Be shown a reveal."""

    def watch(self, view: Any) -> None:
        """Be shown the seat's view, after each change."""

    def choose(self, actions: Sequence[Action]) -> Action:
        """Pick one of the legal actions."""


class Game(ABC, Generic[State]):
    """One game's rules under one set-up. Pure: states are immutable and compare by value."""

    setup: Setup
    board: Board
    reasons: tuple[str, ...] = ()
    """Refusal reasons, the most telling first, for when a moved piece is wrong in several ways."""

    # The rules

    @abstractmethod
    def start(self) -> State:
        """The state before the deal."""

    @abstractmethod
    def legal_actions(self, state: State, seat: str) -> Sequence[Action]:
        """What `seat` may do, the likeliest first. Never depends on a secret.

        For `TABLE`, the corrections that the host may make.
        """

    @abstractmethod
    def apply(self, state: State, action: Action) -> Step[State]:
        """Take an action, or raise `Refused`, however malformed it is."""

    @abstractmethod
    def pending(self, state: State) -> Pending: ...

    @abstractmethod
    def view(self, state: State, seat: str) -> Struct:
        """What `seat` knows, built from that alone. For `TABLE`, what a bystander knows."""

    @abstractmethod
    def weight(self, action: Action) -> Weight: ...

    @abstractmethod
    def offer(self, state: State, action: Action) -> Offer:
        """A label for one of `legal_actions`."""

    def amend(self, before: State, last: Action, tapped: Action) -> tuple[Action, ...] | None:
        """What replaces the open draft action `last`, taken in `before`, when `tapped` follows.

        None if `tapped` is simply the next action.
        """
        return None

    # The table

    @abstractmethod
    def layout(self, state: State) -> Layout: ...

    @abstractmethod
    def explain(self, state: State, difference: Difference) -> Sequence[Reading | Objection]:
        """What might come next, for the pieces that moved. Illegal readings give the reasons."""

    @abstractmethod
    def spent(self, state: State) -> int:
        """What the turn has cost so far. Of two explanations, the cheaper is taken."""

    @abstractmethod
    def quotas(self, state: State) -> Mapping[str, int]:
        """How many face-down pieces each place is dealt. Up to so many count once read."""

    @abstractmethod
    def check_deal(self, state: State, dealt: Dealt) -> Action:
        """The action that begins play from this deal, or `Refused` with the next thing to mend."""

    @abstractmethod
    def deal(self, random: Random) -> Mapping[str, tuple[str, ...]]:
        """A fair deal, as the kinds that hands would lay at each place."""

    def glows(self, state: State) -> Mapping[str, Glow]:
        """Places that the lights keep marked. Public."""
        return {}

    # The recap

    def hindsight(self, moments: Sequence[Moment[State]]) -> Hindsight:
        """The secrets, remarks and honours of a game that has been won."""
        return Hindsight()

    # Stories and computer players

    @abstractmethod
    def fact(self, state: State, name: str) -> tuple[str, ...]:
        """A story's fact, or `BadInput` for a name that is none."""

    @abstractmethod
    def givens(self, state: State) -> Sequence[Given] | None:
        """The lines from which `Box.stage` makes this state, or None in the middle of a step."""

    def disguise(self, state: State, seat: str, random: Random) -> State:
        """`state` with all that `seat` may not know mixed anew. `simulate` finds leaks with it."""
        return state

    @abstractmethod
    def bot(self, seat: str, level: int, random: Random) -> Bot:
        """A computer player, from level 1 (forgetful) to 3."""


class Box(ABC):
    """A game as it stands on the shelf: who can play, the options, and the default data."""

    id: str
    seats: tuple[str, ...]
    fewest_players: int = 2
    variants: tuple[str, ...] = ("standard",)
    house_rules: tuple[HouseRule, ...] = ()
    revision: int = 1
    """Raise this when a rule changes, and keep the old rule for a lower `Setup.revision`."""
    verbs: tuple[str, ...] = ()
    """Every verb that an action of this game can have."""
    reasons: tuple[str, ...] = ()
    """Every reason for which this game can refuse something. Each needs `refused.<reason>`."""
    folder: Path
    """Holds the default data (`<name>.toml`) and the catalogues (`texts.<language>.json`)."""

    @abstractmethod
    def check(self, data: Data) -> Sequence[str]:
        """Warnings about playable data. Raises `BadInput`, naming file and key, if it is not."""

    @abstractmethod
    def open(self, setup: Setup) -> Game[Any]: ...

    @abstractmethod
    def stage(self, setup: Setup, givens: Sequence[Given]) -> tuple[Game[Any], Any]:
        """A story's game and position: under way at the first seat's turn, without glimpses."""
