"""The lights and beeps that mark an event.

The cues that all games share are here. A game declares its own in `art/cues.toml`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from controller.outputs.lights import patterns
from controller.outputs.lights.background import seat_places
from controller.outputs.lights.patterns import BEAT, Look, Span
from controller.outputs.lights.signs import Signs, seat_colour
from controller.rules.art import LightStep
from controller.rules.pieces import Board
from controller.rules.play import Event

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


ACCENTS: dict[str, EffectPart] = {
    "move": EffectPart(0.6, Look(SEAT, patterns.STEADY)),
    "take": EffectPart(0.6, Look(SEAT, patterns.STEADY)),
    "search": EffectPart(1.2, Look(patterns.WHITE, patterns.CHASE)),
    "scan": EffectPart(2.4, Look(patterns.BLUE, patterns.BREATHE)),
    "gift": EffectPart(1.2, Look(patterns.GREEN, patterns.CHASE)),
    "turn": EffectPart(1.2, Look(SEAT, patterns.CHASE), rhythm="."),
    "remind": EffectPart(2.4, Look(patterns.CANDLE, patterns.BREATHE)),
    "fault": EffectPart(1.4, patterns.FAULT, rhythm=".."),
}
"""Small effects, which leave the rest of the table as it is and delay no other effect."""

SUSPENSE = EffectPart(DRUM_ROLL, Look(patterns.WHITE, patterns.ROLL), rhythm=". . . .")
SHOWS: dict[str, tuple[EffectPart, ...]] = {
    "cancel": (EffectPart(1.2, Look(patterns.WHITE, patterns.CHASE), True, "."),),
    "catch": (SUSPENSE, EffectPart(2.4, Look(patterns.GREEN, patterns.CHASE), True, "..-")),
    "miss": (SUSPENSE, EffectPart(1.6, Look(patterns.RED, patterns.STEADY), rhythm="-")),
    "win": (EffectPart(9.6, Look(SEAT, patterns.CHASE), True, "...- .-"),),
}
"""Large effects, which darken the rest of the table and wait for each other."""


def _declared_part(step: LightStep) -> EffectPart:
    look = Look(SEAT if step.colour == "seat" else step.colour, patterns.BY_NAME[step.pattern])
    return EffectPart(step.seconds, look, step.everywhere, step.beeps)


def show(event: Event, signs: Signs) -> tuple[EffectPart, ...]:
    """The large effect of an event, if it has one. Dice blink the sign of each face in turn."""
    if event.cue in signs.cues:
        return tuple(map(_declared_part, signs.cues[event.cue].lights))
    if event.cue != "dice":
        return SHOWS.get(event.cue, ())
    parts = [EffectPart(0.4, patterns.DARK, True, ".")]
    for face in event.things:
        if face in signs:
            parts.append(EffectPart(signs[face].seconds, signs[face].look, True))
        else:
            parts.append(EffectPart(0.4, Look(patterns.WHITE, patterns.DIM), True))
        parts.append(EffectPart(0.4, patterns.DARK, True))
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
            lag = round(place.x * 5) * BEAT if everywhere and look.levels == patterns.CHASE else 0.0
            yield Span(place.id, look, start, start + part.seconds, start + lag)
