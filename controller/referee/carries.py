"""Words the carrying of one piece as a sentence that anyone at the table can follow.

The referee knows each face-down piece by its tag, but the players see only backs. So a sentence
never asks for a particular one. It first gets the number of pieces right at each place, with any
piece that comes to hand. If some then lie at each other's places, and the game does not accept
that, it has two places swap theirs.
"""

from collections import Counter
from typing import NamedTuple

from controller.referee.assessment import Assessment
from controller.rules.words import Text, say

SEVERAL = 2


class Carry(NamedTuple):
    """`piece` goes from `source` (None: a hand) to `target` (None: the box)."""

    piece: str
    source: str | None
    target: str | None
    is_swap: bool = False
    turns_over: bool = False


def for_any_of_its_like(assessment: Assessment, carry: Carry) -> Carry:
    """The carry of a face-down piece, changed so that it does not matter which one is taken."""
    if carry.source is None or carry.target is None:
        return carry
    astray = _astray(assessment, carry.piece)
    # One unread piece may only be buried in its stack. Several have been knocked off the board.
    if sum(spot is None for spot, _ in astray) < SEVERAL:
        astray = [(spot, expected) for spot, expected in astray if spot]
    balance = Counter(spot for spot, _ in astray)
    balance.subtract(expected for _, expected in astray)
    over = sorted((spot for spot in balance if balance[spot] > 0), key=lambda s: (not s, s or ""))
    short = sorted(spot for spot in balance if spot and balance[spot] < 0)
    if not short:
        return carry._replace(is_swap=True)
    return carry._replace(
        source=carry.source if carry.source in over else over[0],
        target=carry.target if carry.target in short else short[0],
    )


def _astray(assessment: Assessment, back: str) -> list[tuple[str | None, str]]:
    """Where each misplaced piece with this back lies, and where it belongs."""
    best, diff = assessment.best, assessment.diff
    shifts = (*best.faults, *best.lifted)
    moved = [(s.target, s.source) for s in shifts if s.back == back and s.source]
    chores = [index for index in diff.chores if diff.slots[index].word == back]
    return [*moved, *((diff.spots[index], diff.slots[index].expected) for index in chores)]


def sentence(assessment: Assessment, carry: Carry) -> Text:
    piece, source, target, *_ = carry
    if target is None:
        key = "remove"
    elif carry.is_swap:
        key = "swap"
    elif carry.turns_over:
        key = "put-face-down"
    else:
        key = "put" if source is None else "carry"
    places = {name: place for name, place in (("source", source), ("target", target)) if place}
    return addressed(assessment, f"table.{key}", piece, **places)


def addressed(assessment: Assessment, key: str, piece: str, **places: str) -> Text:
    """A sentence about a piece, said to the player whose job it is, unless that is a bot."""
    seat = _whose_job(assessment, piece, set(places.values()))
    if seat not in assessment.people:
        return say(key, piece=piece, **places)
    return say(f"{key}.{'own' if piece == seat else 'named'}", seat=seat, piece=piece, **places)


def _whose_job(assessment: Assessment, piece: str, places: set[str]) -> str:
    """A figurine's owner, a tray's owner, or else the player whom the game waits for."""
    game, pending = assessment.game, assessment.pending
    if piece in game.setup.seats:
        return piece
    for place in game.board.places:
        if place.id in places and place.seat in game.setup.seats:
            return place.seat or pending.turn
    return next(iter(pending.prompts)) if len(pending.prompts) == 1 else pending.turn
