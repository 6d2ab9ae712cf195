"""The lights and beeps that mark an event."""

from collections.abc import Iterator
from typing import NamedTuple

from controller.outputs.lights import patterns as say
from controller.outputs.lights.background import seat_places
from controller.outputs.lights.patterns import BEAT, Look, Span
from controller.outputs.lights.signs import Signs, seat_colour
from controller.rules.pieces import Board
from controller.rules.play import Cue, Event

DRUM_ROLL = 1.6
"""Seconds until a catch's verdict. The pages wait as long."""

SEAT = ""
"""Stands for the colour of the event's seat."""


class EffectPart(NamedTuple):
    """One stretch of an effect: on the event's own places, or `everywhere`."""

    seconds: float
    look: Look
    everywhere: bool = False
    rhythm: str = ""


ACCENTS: dict[Cue, EffectPart] = {
    "move": EffectPart(0.6, Look(SEAT, say.STEADY)),
    "take": EffectPart(0.6, Look(SEAT, say.STEADY)),
    "search": EffectPart(1.2, Look(say.WHITE, say.CHASE)),
    "scan": EffectPart(2.4, Look(say.BLUE, say.BREATHE)),
    "gift": EffectPart(1.2, Look(say.GREEN, say.CHASE)),
    "turn": EffectPart(1.2, Look(SEAT, say.CHASE), rhythm="."),
    "remind": EffectPart(2.4, Look(say.CANDLE, say.BREATHE)),
    "fault": EffectPart(1.4, say.FAULT, rhythm=".."),
}
"""Small effects, which leave the rest of the table as it is and hold nothing up."""

SUSPENSE = EffectPart(DRUM_ROLL, Look(say.WHITE, say.ROLL), rhythm=". . . .")
SHOWS: dict[Cue, tuple[EffectPart, ...]] = {
    "cancel": (EffectPart(1.2, Look(say.WHITE, say.CHASE), True, "."),),
    "scare": (EffectPart(1.6, Look(say.VIOLET, say.ROLL), rhythm="-"),),
    "catch": (SUSPENSE, EffectPart(2.4, Look(say.GREEN, say.CHASE), True, "..-")),
    "miss": (SUSPENSE, EffectPart(1.6, Look(say.RED, say.STEADY), rhythm="-")),
    "shuffle": (EffectPart(2.4, Look(say.BLUE, say.CHASE), True, "..."),),
    "escape": (EffectPart(3.6, Look(say.GREEN, say.BLINK), True, "---"),),
    "boo": (
        EffectPart(0.8, say.DARK, True),
        EffectPart(1.0, Look(say.WHITE, say.STEADY), True, "-"),
    ),
    "win": (EffectPart(9.6, Look(SEAT, say.CHASE), True, "...- .-"),),
}
"""Large effects, which darken the rest of the table and wait for each other."""


def show(event: Event, signs: Signs) -> tuple[EffectPart, ...]:
    if event.cue != "dice":
        return SHOWS.get(event.cue, ())
    parts = [EffectPart(0.4, say.DARK, True, ".")]
    for face in event.things:
        if face in signs:
            parts.append(EffectPart(signs[face].seconds, signs[face].look, True))
        else:
            parts.append(EffectPart(0.4, Look(say.WHITE, say.DIM), True))
        parts.append(EffectPart(0.4, say.DARK, True))
    return tuple(parts)


def spans(
    part: EffectPart, event: Event, board: Board, signs: Signs, start: float
) -> Iterator[Span]:
    look = Look(part.look.colour or seat_colour(signs, event.seat), part.look.levels)
    own = event.places or seat_places(board, event.seat)
    # A button's refusal has no place, and must still be seen by someone with no phone.
    everywhere = part.everywhere or (event.cue == "fault" and not event.places)
    for place in board.places:
        if everywhere or place.id in own:
            lag = round(place.x * 5) * BEAT if everywhere and look.levels == say.CHASE else 0.0
            yield Span(place.id, look, start, start + part.seconds, start + lag)
