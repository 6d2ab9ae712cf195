"""The steady lights, which follow from the current view alone. Events are in `effects.py`."""

from collections.abc import Iterable, Iterator

from controller.outputs.lights import patterns
from controller.outputs.lights.patterns import Beep, Look, Span
from controller.outputs.lights.signs import Signs, seat_colour
from controller.referee.guidance import Guidance
from controller.rules.pieces import Board
from controller.table.views import Menu, PublicView

GLOWS = {
    "reach": patterns.REACH,
    "haunted": patterns.HAUNTED,
    "blocked": patterns.BLOCKED,
    "look": patterns.LOOK,
}
POINTERS = {
    "fault": patterns.FAULT,
    "asking": patterns.ASKING,
    "chore": patterns.TO,
    "waiting": patterns.INVITED,
}
SIGN_REPEATS = 10
"""How often an option's signs are repeated. After that its places just blink."""


def backdrop(view: PublicView, board: Board, signs: Signs, now: float) -> Iterator[Span]:
    """What lies under the effects: the stage, the marks, the time left and the next thing to do."""
    everywhere = [place.id for place in board.places]
    if view.stage == "packed":
        return
    if view.hold:
        yield from _lit(everywhere, patterns.PAUSED)
    elif view.stage == "over":
        yield from _lit(everywhere, Look(seat_colour(signs, view.winner), patterns.STEADY))
    elif view.stage == "lobby":
        yield from _lit(everywhere, patterns.WELCOME)
        for player in view.players:
            yield from _lit(seat_places(board, player.seat), _turn(signs, player.seat))
    else:
        yield from _play(view, board, signs, now)
    yield from _lit(view.dead, patterns.DEAD)
    if view.guidance.state != "fault":
        yield from _guide(view.guidance)


def foreground(view: PublicView, board: Board, signs: Signs, menu_since: float) -> Iterator[Span]:
    """What lies over the effects: a fault, the place being revealed, and the buttons' menu."""
    if view.tour and view.tour.place:
        yield Span(view.tour.place, patterns.LOOK)
    if view.guidance.state == "fault":
        yield from _guide(view.guidance)
    if view.menu:
        yield from _menu(view.menu, board, signs, menu_since)


def last_seconds(view: PublicView, now: float) -> list[Beep]:
    """A tick for each of the last three seconds of whatever is being timed."""
    timed = _timed(view)
    left = view.race.left if view.race and view.race.phase == "countdown" else timed and timed[1]
    if not left or view.hold:
        return []
    return [beep for second in (3, 2, 1) for beep in patterns.beeps(".", now + left - second)]


def seat_places(board: Board, seat: str | None) -> list[str]:
    return [place.id for place in board.places if seat and place.seat == seat]


def _play(view: PublicView, board: Board, signs: Signs, now: float) -> Iterator[Span]:
    looked_at = [place for place, glow in view.glows.items() if glow == "look"]
    timed = _timed(view)
    if timed and not looked_at:
        yield from _hourglass(_walkable(board), patterns.HOURGLASS, *timed, now)
    elif view.race or (view.tour and view.tour.awaits):
        yield from _lit(_walkable(board), Look(patterns.BLUE, patterns.BREATHE))
    yield from _lit(seat_places(board, view.turn), _turn(signs, view.turn))
    for asked in view.asked:
        if asked.seat != view.turn:
            waited_for = Look(seat_colour(signs, asked.seat), patterns.BREATHE)
            yield from _lit(seat_places(board, asked.seat), waited_for)
    if view.tour and view.tour.place:
        return
    owners = {place.id: place.seat for place in board.places}
    for place, glow in view.glows.items():
        if not (timed and glow == "look"):
            yield Span(place, GLOWS.get(glow) or _turn(signs, owners.get(place) or view.turn))
    if timed:
        yield from _hourglass(looked_at, patterns.LOOK, *timed, now)


def _timed(view: PublicView) -> tuple[float, float] | None:
    """The length of what is being timed, and how much of it is left."""
    if view.race and view.race.phase == "running":
        return view.race.seconds, view.race.left
    countdown = view.countdown or (view.tour.countdown if view.tour else None)
    return (countdown.seconds, countdown.left) if countdown else None


def _hourglass(
    places: list[str], look: Look, seconds: float, left: float, now: float
) -> Iterator[Span]:
    """The places go out one by one, the last as the time runs out."""
    for index, place in enumerate(places):
        yield Span(place, look, end=now + left - seconds * index / len(places))


def _guide(guidance: Guidance) -> Iterator[Span]:
    options = (place for option in guidance.options for place in option.places)
    yield from _lit((*guidance.places, *options), POINTERS.get(guidance.state, patterns.INVITED))
    if guidance.target:
        yield Span(guidance.target, patterns.TO)
    if guidance.source:
        yield Span(guidance.source, patterns.FAULT if guidance.state == "fault" else patterns.FROM)


def _menu(menu: Menu, board: Board, signs: Signs, since: float) -> Iterator[Span]:
    """Light the option's places and blink its signs. With neither, option n lights n places."""
    spaces = _walkable(board)
    own_signs = [signs[thing] for thing in menu.things if thing in signs]
    places = list(menu.places)
    if set(spaces).isdisjoint(places):
        places += spaces if own_signs else spaces[: menu.index + 1]
    yield from _lit(spaces, patterns.DARK)
    yield from _lit(seat_places(board, menu.seat), _turn(signs, menu.seat))
    yield from (Span(place, patterns.OPTION, origin=since) for place in places)
    for sign in own_signs * SIGN_REPEATS:
        end = since + sign.seconds + 4 * patterns.BEAT
        yield from (Span(place, sign.look, since, end, since) for place in places)
        since = end


def _walkable(board: Board) -> list[str]:
    """The places to walk on. Trays and piles lie beside them, and may well have no LEDs."""
    linked = {place for link in board.links for place in link}
    return [place.id for place in board.places if place.id in linked or not linked]


def _turn(signs: Signs, seat: str | None) -> Look:
    return Look(seat_colour(signs, seat), patterns.STEADY)


def _lit(places: Iterable[str], look: Look) -> Iterator[Span]:
    return (Span(place, look) for place in places)
