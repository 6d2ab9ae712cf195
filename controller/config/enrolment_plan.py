"""What there is to enrol for one game, whichever way it is played."""

from collections.abc import Mapping
from typing import NamedTuple

from controller.rules.catalogue import box, make_setup
from controller.rules.game import Data
from controller.rules.pieces import Place


class EnrolmentPlan(NamedTuple):
    """`pieces` counts each kind. The `extra` kinds come last, and only variants need them.

    `readable` are the places that have a reader in a full table. `names` are the owner's own.
    """

    game: str
    pieces: Mapping[str, int]
    extra: frozenset[str]
    places: tuple[Place, ...]
    readable: frozenset[str]
    names: Mapping[str, str]


def enrolment_plan(game: str, data: Data) -> EnrolmentPlan:
    chosen = box(game)
    variants = [
        chosen.open(make_setup(game, chosen.seats, variant, data=data))
        for variant in chosen.variants
    ]
    boards = [variant.board for variant in variants]
    usual = boards[0].pieces.keys() - variants[0].layout(variants[0].start()).ignored
    kinds = dict.fromkeys(kind for board in boards for kind in board.pieces)
    return EnrolmentPlan(
        game,
        {
            kind: max(board.pieces.get(kind, 0) for board in boards)
            for kind in sorted(kinds, key=lambda kind: kind not in usual)
        },
        frozenset(kinds.keys() - usual),
        tuple({place.id: place for board in boards for place in board.places}.values()),
        frozenset(place for board in boards for place in board.tables["full"]),
        {key: name for board in boards for key, name in board.names.items()},
    )
