"""A game's `art/kit.toml`: how big things are, and which of its data to print.

A key such as `of` is a path into the game's data: `tiles.gear` is the `gear` of `tiles.toml`.
"""

from typing import Literal

from msgspec import Struct

from controller.rules.catalogue import box
from controller.rules.pieces import Board
from controller.storage import files, validate

Size = tuple[float, float]
Shape = Literal["square", "round"]


class KitSection(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class PlaceStyle(KitSection, frozen=True):
    """A kind of place. A `mat` lies beside the board, with `slots` for what is collected on it."""

    size: Size = (50, 50)
    shape: Shape = "square"
    art: str = ""
    mat: bool = False
    slots: str = ""


class PieceBatch(KitSection, frozen=True):
    """Like pieces. One with a `back` is folded round its tag. `count` is for untagged kinds."""

    title: str
    of: str = ""
    kinds: tuple[str, ...] = ()
    count: int = 0
    size: Size = (44, 44)
    shape: Shape = "square"
    back: str = ""


class Guide(KitSection, frozen=True):
    """A row for each entry `of` a list, with the things under its key `needs`."""

    of: str
    needs: str


class KitPlan(KitSection, frozen=True):
    """`scale` is the length of the table from x = 0 to 1, and from y = 0 to 1.

    `floors` and `scenery` are decoration. They are `drawn_in` a part of the table: x, y, width
    and height.
    """

    scale: Size = (400, 400)
    emblem: str = "logo"
    places: dict[str, PlaceStyle] = {}
    floors: str = ""
    scenery: str = ""
    drawn_in: tuple[float, float, float, float] = (0, 0, 1, 1)
    pieces: tuple[PieceBatch, ...] = ()
    guide: Guide | None = None


def read_kit_plan(game: str, board: Board) -> KitPlan:
    """A game that has no such file gets a plain board, and a tile for each piece."""
    file = box(game).folder / "art" / "kit.toml"
    if file.exists():
        return validate.convert(files.read_toml(file), KitPlan, str(file))
    kinds = tuple(kind for kind in board.pieces if kind not in box(game).seats)
    return KitPlan(pieces=(PieceBatch("print.tiles", kinds=kinds, back="logo"),))
