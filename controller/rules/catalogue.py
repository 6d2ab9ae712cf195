"""Finds the games, and fills in a set-up for one."""

import importlib
import pkgutil
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from controller.rules.errors import BadInput
from controller.rules.game import Box, Data, Setting, Setup

DEFAULT_GAME = "finders-creepers"
"""The game that a new table opens with, unless the config or a flag names another."""


@cache
def boxes() -> dict[str, Box]:
    """Every game, by id: the `BOX` of each package in `controller/games/` or beside this file."""
    root = Path(__file__).parents[1]
    modules = [
        importlib.import_module(f"controller.{folder}.{found.name}")
        for folder in ("games", "rules")
        for found in pkgutil.iter_modules([str(root / folder)])
        if found.ispkg
    ]
    return {module.BOX.id: module.BOX for module in modules if hasattr(module, "BOX")}


def unknown(what: str, name: object, known: Iterable[object]) -> BadInput:
    """The error for a name that is none of `known`, with the nearest one suggested."""
    names = [str(each) for each in known]
    if near := get_close_matches(str(name), names, n=1):
        return BadInput(f"There is no {what} '{name}'. Did you mean '{near[0]}'?")
    return BadInput(f"There is no {what} '{name}'. Use one of: {', '.join(names)}.")


def box(game: str) -> Box:
    if game not in boxes():
        raise unknown("game", game, boxes())
    return boxes()[game]


@cache
def default_data(game: str) -> Data:
    files = sorted(box(game).folder.glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


def make_setup(
    game: str,
    seats: Sequence[str],
    variant: str | None = None,
    rules: Mapping[str, Setting] | None = None,
    data: Data | None = None,
) -> Setup:
    """A checked set-up, with the defaults for whatever is left out."""
    chosen = box(game)
    for seat in seats:
        if seat not in chosen.seats:
            raise unknown("seat", seat, chosen.seats)
    if len(set(seats)) != len(seats) or len(seats) < chosen.fewest_players:
        raise BadInput(
            f"{game} takes {chosen.fewest_players} to {len(chosen.seats)} different seats."
        )
    if variant is not None and variant not in chosen.variants:
        raise unknown("variant", variant, chosen.variants)
    known = {rule.id: rule for rule in chosen.house_rules}
    for name, value in (rules or {}).items():
        if name not in known:
            raise unknown("house rule", name, known)
        if value not in known[name].choices:
            raise unknown(f"setting of {name}", value, known[name].choices)
    settings = {name: rule.default for name, rule in known.items()} | dict(rules or {})
    files = {**default_data(game), **(data or {})}
    return Setup(
        game, variant or chosen.variants[0], tuple(seats), settings, files, chosen.revision
    )
