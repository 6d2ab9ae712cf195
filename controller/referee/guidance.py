"""What the table says about itself. Always public."""

from collections.abc import Sequence
from typing import Literal
from zlib import crc32

from msgspec import Struct

from controller.referee.assessment import Assessment
from controller.referee.search import Explanation, reach
from controller.rules.errors import Refused
from controller.rules.pieces import Shift
from controller.rules.words import Text, say

TableState = Literal["fault", "asking", "chore", "waiting", "ready"]


class Option(Struct, frozen=True):
    """One answer to what the table asks: tap `confirm` with its `id`."""

    id: str
    text: Text
    places: tuple[str, ...] = ()


class Guidance(Struct, frozen=True):
    """The table's state, and the one thing to do next.

    `why` says what is wrong with a fault, and `text` what to do. The fix is to carry `piece` (a
    kind, or the back of a face-down one) from `source` to `target`; `source` is None for a piece
    in a hand, and `target` for one that belongs in the box. `places` are to be lit as well.
    `seat` is asked, or anyone if None. With `excusable`, a tap on `still-there` vouches for the
    piece. `more` counts the fixes after this one.
    """

    state: TableState = "ready"
    text: Text | None = None
    reason: str | None = None
    why: Text | None = None
    piece: str | None = None
    source: str | None = None
    target: str | None = None
    places: tuple[str, ...] = ()
    seat: str | None = None
    options: tuple[Option, ...] = ()
    excusable: bool = False
    more: int = 0


STRAY = "stray"
"""What guidance calls a piece that the rules know nothing of: it may be lying face down."""


def for_deal(refusal: Refused) -> Guidance:
    unread = refusal.reason == "deal-unread"
    options = (Option("deal", say("table.all-there")),) if unread else ()
    return Guidance("chore", refusal.text, refusal.reason, places=refusal.places, options=options)


def for_assessment(assessment: Assessment) -> Guidance:
    return (
        _fault(assessment)
        or _asking(assessment)
        or _chore(assessment)
        or _waiting(assessment)
        or Guidance()
    )


def missed(assessment: Assessment, guidance: Guidance) -> set[int]:
    """The slots that excusable guidance is about: a chore's, or all the like that a place lost."""
    if guidance.state == "chore":
        return {_first_chore(assessment)}
    gone = [shift for shift in assessment.diff.shifts if shift.target is None]
    named = [s for s in gone if (_word(s), s.source) == (guidance.piece, guidance.target)]
    return {shift.slot for shift in named or gone}


def _option(assessment: Assessment, explanation: Explanation) -> Option:
    reading = explanation.readings[0]
    places = assessment.game.offer(explanation.baseline.state, reading.actions[0]).places
    # The id names what is asked, so that a yes to one question is never taken for another's.
    return Option(f"{crc32(repr(reading.question).encode()):08x}", reading.question, places)


def _carry(piece: str, source: str | None, target: str | None) -> Text:
    if target is None:
        return say("table.remove", piece=piece, source=source or "")
    if source is None:
        return say("table.put", piece=piece, target=target)
    return say("table.carry", piece=piece, source=source, target=target)


def _word(shift: Shift) -> str:
    return STRAY if shift.source is None else shift.back or shift.kind


def _first(assessment: Assessment, shifts: Sequence[Shift]) -> Shift:
    """The piece just handled, since people know which that is; never chosen by a hidden kind."""

    def urgency(shift: Shift) -> tuple[bool, str, str, str]:
        handled = assessment.best.baseline.diff.piece(shift) in assessment.recent
        return not handled, shift.target or "", shift.source or "", _word(shift)

    return min(shifts, key=urgency)


def _fault(assessment: Assessment) -> Guidance | None:
    if not assessment.best.faults:
        return None
    shift = _first(assessment, assessment.best.faults)
    order = {reason: rank for rank, reason in enumerate(assessment.game.reasons)}
    refusal = min(
        (o.refusal for o in assessment.verdict.objections if o.shift.slot == shift.slot),
        key=lambda refusal: order.get(refusal.reason, len(order)),
        default=Refused("misplaced", piece=_word(shift), place=shift.target or ""),
    )
    return Guidance(
        "fault",
        _carry(_word(shift), shift.target, shift.source),
        refusal.reason,
        refusal.text,
        _word(shift),
        shift.target,
        shift.source,
        refusal.places,
        excusable=shift.target is None,
        more=len(assessment.best.faults) - 1,
    )


def _asking(assessment: Assessment) -> Guidance | None:
    if not (questions := assessment.questions):
        return _prompted(assessment, "asking")
    options = tuple(_option(assessment, each) for each in questions)
    reading = questions[0].readings[0]
    shift = reading.shifts[0]
    return Guidance(
        "asking",
        options[0].text if len(options) == 1 else say("table.which", piece=_word(shift)),
        piece=_word(shift),
        source=shift.target,
        target=shift.source,
        places=tuple(dict.fromkeys(place for option in options for place in option.places)),
        seat=reading.actions[0].seat or None,
        options=options,
        excusable=any(each.target is None for each in reading.shifts),
    )


def _first_chore(assessment: Assessment) -> int:
    """The chore in a hand, else one that holds up the player whose turn it is."""
    slots, spots = assessment.diff.slots, assessment.diff.spots

    def urgency(index: int) -> tuple[bool, bool, bool, str, str]:
        slot = slots[index]
        own = assessment.owns(assessment.pending.turn, index)
        return (
            slot.piece not in assessment.recent,
            spots[index] is None,
            not own,
            slot.expected,
            slot.word,
        )

    return min(assessment.diff.chores, key=urgency)


def _chore(assessment: Assessment) -> Guidance | None:
    more = len(assessment.diff.chores) + len(assessment.layout.errands) - 1
    if assessment.diff.chores:
        index = _first_chore(assessment)
        slot, spot = assessment.diff.slots[index], assessment.diff.spots[index]
        return Guidance(
            "chore",
            _carry(slot.word, spot, slot.expected),
            piece=slot.word,
            source=spot,
            target=slot.expected,
            excusable=slot.piece not in assessment.seen,
            more=more,
        )
    for errand in assessment.layout.errands:
        return Guidance(
            "chore",
            errand.text,
            piece=errand.back or None,
            source=errand.source,
            target=errand.target,
            seat=errand.seat,
            more=more,
        )
    return None


def _waiting(assessment: Assessment) -> Guidance | None:
    if assessment.best.half:
        reading = assessment.best.readings[-1]
        shift = reading.shifts[0]
        return Guidance(
            "waiting",
            reading.question,
            piece=_word(shift),
            source=shift.target,
            target=shift.source,
            seat=reading.actions[0].seat if reading.actions else None,
        )
    if prompted := _prompted(assessment, "waiting"):
        return prompted
    if not assessment.best.lifted:
        return None
    shift = _first(assessment, assessment.best.lifted)
    return Guidance(
        "waiting",
        say("table.lifted", piece=_word(shift), source=shift.source or ""),
        piece=_word(shift),
        target=shift.source,
        places=()
        if shift.back
        else reach(assessment.game, assessment.best.state, assessment.pending.turn, shift),
        excusable=True,
        more=len(assessment.best.lifted) - 1,
    )


def _prompted(assessment: Assessment, state: Literal["asking", "waiting"]) -> Guidance | None:
    for seat, prompt in assessment.pending.prompts.items():
        if prompt.table == state:
            return Guidance(state, prompt.text, places=prompt.places, seat=seat)
    return None
