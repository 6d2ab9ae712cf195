"""What must always be true of a game. Each check gives a sentence for what it finds wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from controller.referee.observation import Piece
from controller.rules.game import Game
from controller.rules.play import TABLE, Shown
from controller.table import replay
from controller.table.journal_types import Entry
from controller.table.queries import MatchInfo


def leaks(match: MatchInfo, random: Random) -> Iterator[str]:
    """Nobody is shown anything that changes with what they may not know."""
    game, state = match.game, match.state
    seat = random.choice((TABLE, *game.setup.seats))
    twin = game.disguise(state, seat, random)
    if game.view(state, seat) != game.view(twin, seat):
        yield f"the view of {seat or 'a bystander'} shows a secret"
    if game.legal_actions(state, seat) != game.legal_actions(twin, seat):
        yield f"the choices of {seat or 'the host'} show a secret"
    if game.pending(state).prompts != game.pending(twin).prompts:
        yield "a prompt shows a secret"


def indiscretions(match: MatchInfo) -> Iterator[str]:
    """Guidance calls a face-down piece by its back, unless everyone has just seen its face."""
    guidance = match.guidance
    if guidance.piece and guidance.target:
        demands = match.game.layout(match.assessment.best.baseline.state).demands
        named = [d for d in demands if (d.kind, d.place) == (guidance.piece, guidance.target)]
        shown = any(slot.shown and slot.kind == guidance.piece for slot in match.pieces.slots)
        if named and all(demand.back for demand in named) and not shown:
            yield f"the guidance names the face-down {guidance.piece}"


def _stock(game: Game[Any], state: Any) -> Counter[str]:
    return Counter(demand.kind for demand in game.layout(state).demands)


def strays(match: MatchInfo, lying: Mapping[Piece, str | None]) -> Iterator[str]:
    """On a table that is put right, the pieces in play are just those that the rules have.

    They may not know all that was dealt to a blind place, or in a deal that a player vouched for.
    """
    game, layout = match.game, match.layout
    unread = set(game.quotas(game.start()))
    if match.pieces.sensed_board.whole or not match.assessment.marked:
        unread &= match.blind
    lying = {**lying, **_mixed_up_unseen(match, lying)}
    there = Counter((p.kind, at) for p, at in lying.items() if at and p.kind not in layout.ignored)
    wanted = Counter((demand.kind, demand.place) for demand in layout.demands)
    for kind, place in wanted - there:
        yield f"the table is ready, but lacks a {kind} at {place}"
    for kind, place in there - wanted:
        if place not in unread:
            yield f"the table is ready, but the rules have lost a {kind} at {place}"


def _mixed_up_unseen(match: MatchInfo, lying: Mapping[Piece, str | None]) -> dict[Piece, str]:
    """Where the unread face-down pieces belong, if they have only changed places with each other.

    Under spot coverage neither a reader nor a player can see that.
    """
    off_mark = match.pieces.sensed_board.off_mark
    slots = {s.piece: s for s in match.pieces.slots if s.piece and s.back and s.piece in off_mark}
    found = Counter((slot.back, lying[piece]) for piece, slot in slots.items())
    if found != Counter((slot.back, slot.expected) for slot in slots.values()):
        return {}
    return {piece: slot.expected for piece, slot in slots.items()}


def replay_differences(
    match: MatchInfo, entries: Sequence[Entry], shown: Sequence[tuple[str, str, Shown]]
) -> Iterator[str]:
    """The journal gives the same game again, in which each phone saw only its own reveals."""
    game, state = replay.begin(match.opening)
    owed = set()
    for entry, step in replay.replay(game, state, entries):
        state = step.state
        owed |= {(seat, each.kind, each.shown) for each in step.reveals for seat in each.seats}
        if entry.kind == "action" and _stock(game, state) - Counter(game.board.pieces):
            yield f"'{replay.action_of(entry)}' made a piece out of nothing"
    if state != match.committed_state:
        yield "the journal replays to another position"
    if replay.digest(entries) != replay.digest(match.entries):
        yield "the journal replays to another digest"
    for seat, kind, secrets in shown:
        if (seat, kind, secrets) not in owed and not (kind == "glimpse" and len(secrets) == 1):
            yield f"{seat} was shown a {kind} that was not theirs"
