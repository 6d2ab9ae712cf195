"""The board and its mats, and the underlay that shows what to build beneath them."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import ceil, sqrt

from controller.config.kit_plan import PlaceStyle
from controller.config.wiring import Wiring
from controller.outputs.lights.signs import seat_colour, signs
from controller.rules.pieces import Place
from controller.tools.printkit.paper import GREY, INK, PALE, WHITE, Area, Paper
from controller.tools.printkit.sheets import sheets
from controller.tools.printkit.source import PrintSource

BORDER = 2.0
GAP = 3.5
"""The least space between two places, or nobody could see whether a path joins them."""
ORNAMENT = 26.0
LED = 5.0
LED_LABEL = 22.0
BADGE = 8.0
MARK = 40.0
"""As wide as a PN5180 module's coil."""
PATH = "#c9b8f2"
FLOORS = ("#fbeed5", "#f8e0e6")
TINTS = ("#efe7ff", "#e0f5ec", "#fff2d6", "#e1f0ff", "#ffe6ec")

Painter = Callable[[Place, Area], None]


def board(paper: Paper, wiring: Wiring) -> None:
    fitted = _fitted(paper.edition, wiring)

    def paint(place: Place, area: Area) -> None:
        _place(paper, place, area)
        for antenna in antenna_areas(area, len(fitted.antennas_at(place.id))):
            _mark(paper, antenna)
        if place.id in fitted.leds:
            paper.shape(led_area(paper.edition.spot(place), area), "round", WHITE, GREY)

    _print(paper, "print.board", paint, paper.edition.board.places, decorated=True)


def underlay(paper: Paper, wiring: Wiring) -> None:
    edition = paper.edition
    fitted = _fitted(edition, wiring)
    read, lit = fitted.antennas, fitted.leds

    def paint(place: Place, area: Area) -> None:
        spot = edition.spot(place)
        paper.shape(area, spot.shape, pen=GREY, dash=1)
        names = fitted.antennas_at(place.id)
        for name, antenna in zip(names, antenna_areas(area, len(names)), strict=True):
            paper.shape(antenna, width=0.6, corner=2)
            paper.cross(*antenna.centre)
            paper.text(antenna.band(0.1, 0.4).inset(1), place.id, 11, bold=True)
            words = f"{edition.say('print.antenna')} {name}"
            paper.text(antenna.band(0.6, 0.95).inset(1), words, 9)
        if not names:
            paper.text(area.inset(area.width / 8), place.id, 9)
        if place.id in lit:
            led = led_area(spot, area)
            paper.shape(led, "round", fill="#ffd23f")
            numbers = " ".join(f"{strip}:{number}" for strip, number in lit[place.id])
            label = Area(led.right + 1, led.y, max(LED_LABEL, area.right - led.right - 2), LED)
            paper.text(label, f"LED {numbers}", 7, "L")

    wired = [place for place in edition.board.places if place.id in read or place.id in lit]
    _print(paper, "print.underlay", paint, wired, decorated=False)


def _fitted(edition: PrintSource, wiring: Wiring) -> Wiring:
    """The owner's wiring. With none, an antenna and an LED wherever a reader is of use."""
    lit = {place: leds for place, leds in wiring.leds.items() if leds}
    if wiring.antennas:
        return wiring._replace(leds=lit)
    stock = edition.board.tables["full"]
    return Wiring(dict.fromkeys(stock, ""), lit or dict.fromkeys(stock, ()))


def antenna_areas(area: Area, count: int) -> list[Area]:
    """The square that each of a place's antennas must fit in, in rows from the top left."""
    if not count:
        return []
    columns = ceil(sqrt(count))
    rows = ceil(count / columns)
    side = min(area.width / columns, area.height / rows) * 0.7
    return [
        Area.around(
            area.x + area.width * (index % columns + 0.5) / columns,
            area.y + area.height * (index // columns + 0.5) / rows,
            side,
            side,
        )
        for index in range(count)
    ]


def _mark(paper: Paper, antenna: Area) -> None:
    """A dashed ring over the antenna's middle, where a piece is sure to be read."""
    side = min(MARK, antenna.width)
    ring = Area.around(*antenna.centre, side, side)
    # White first, so that it shows on a dark picture too.
    paper.shape(ring, "round", pen=WHITE, width=1.4)
    paper.shape(ring, "round", pen=INK, width=0.6, dash=2)


def areas(edition: PrintSource) -> dict[Place, Area]:
    """Where each place lies on the whole board."""
    found = {}
    for place in edition.board.places:
        if not (spot := edition.spot(place)).mat:
            width, height = (length * edition.enlarge for length in spot.size)
            found[place] = Area.around(*_at(edition, place.x, place.y), width, height)
    # An owner's places may lie closer together than ours: shrink them all until paths show.
    room = min((_room(*pair) for pair in combinations(found.values(), 2)), default=1.0)
    shrink = min(1.0, max(0.2, room))
    return {
        p: Area.around(*a.centre, a.width * shrink, a.height * shrink) for p, a in found.items()
    }


def _room(one: Area, other: Area) -> float:
    across, down = (abs(a - b) for a, b in zip(one.centre, other.centre, strict=True))
    across, down = across - GAP, down - GAP
    return 2 * max(across / (one.width + other.width), down / (one.height + other.height))


def _at(edition: PrintSource, x: float, y: float) -> tuple[float, float]:
    across, down = edition.plan.scale
    return x * across * edition.enlarge, y * down * edition.enlarge


def _drawn_at(edition: PrintSource, x: float, y: float) -> tuple[float, float]:
    left, top, width, height = edition.plan.drawn_in
    return _at(edition, left + x * width, top + y * height)


def _ornaments(edition: PrintSource) -> list[tuple[str, Area]]:
    side = ORNAMENT * edition.enlarge
    return [
        (each["kind"], Area.around(*_drawn_at(edition, each["x"], each["y"]), side, side))
        for each in edition.entries(edition.plan.scenery)
    ]


def _print(
    paper: Paper, part: str, paint: Painter, wanted: Sequence[Place], *, decorated: bool
) -> None:
    """The whole board, and the mats among `wanted`."""
    edition = paper.edition
    places = areas(edition)
    everything = [*places.values(), *(area for _, area in _ornaments(edition))]
    for window, shift in sheets(paper, part, _bounds(everything)):
        if decorated:
            _ground(paper, places, window, shift)
        for place, area in places.items():
            if area.inset(-LED - LED_LABEL).meets(window):
                paint(place, area.moved(*shift))
    if mats := [place for place in wanted if edition.spot(place).mat]:
        width, height = (max(edition.spot(mat).size[n] for mat in mats) for n in (0, 1))
        for mat, cell in paper.fill(f"{part}.mats", mats, (width + 2, height + 2)):
            paint(mat, Area.around(*cell.centre, *edition.spot(mat).size))


def _bounds(everything: list[Area]) -> Area:
    left, top = min(a.x for a in everything), min(a.y for a in everything)
    right, bottom = max(a.right for a in everything), max(a.bottom for a in everything)
    return Area(left, top, right - left, bottom - top).inset(-BORDER)


def _ground(
    paper: Paper, places: dict[Place, Area], window: Area, shift: tuple[float, float]
) -> None:
    edition = paper.edition
    for index, floor in enumerate(edition.entries(edition.plan.floors)):
        left, top = _drawn_at(edition, floor["x"], floor["y"])
        right, bottom = _drawn_at(
            edition, floor["x"] + floor["width"], floor["y"] + floor["height"]
        )
        area = Area(left, top, right - left, bottom - top)
        paper.shape(area.moved(*shift), fill=FLOORS[index % 2], pen="#b9a58a", width=1.2)
    for kind, area in _ornaments(edition):
        if area.meets(window):
            paper.picture(area.moved(*shift), kind)
    centres = {place.id: area.moved(*shift).centre for place, area in places.items()}
    width = min(area.width for area in places.values()) / 6 + 2
    for one, other in edition.board.links:
        paper.line(centres[one], centres[other], PATH, width)


def _place(paper: Paper, place: Place, area: Area) -> None:
    edition = paper.edition
    spot = edition.spot(place)
    pictured = (spot.art, place.id, place.seat or "", place.kind)
    art = next((thing for thing in pictured if edition.art(thing)), None)
    if spot.shape == "round":
        paper.shape(area, "round", PALE, width=0.6)
        if art:
            paper.picture(area.inset(area.width * 0.16), art)
        _number(paper, place, area)
        return
    tint = WHITE if place.seat else TINTS[edition.board.places.index(place) % len(TINTS)]
    paper.shape(area, fill=tint, width=0.9, corner=area.width / 14)
    if place.seat:
        colour = seat_colour(signs(edition.box.id), place.seat)
        paper.shape(area.inset(1.7), pen=colour, width=2.6, corner=area.width / 14 - 1.7)
    paper.text(area.inset(2).band(0.81, 1).inset(2), edition.name(place.id), 22, bold=True)
    slots = list(dict.fromkeys(edition.entries(spot.slots)))
    if not slots:
        if art:
            paper.picture(area.band(0.17, 0.8), art)
        return
    shelf, columns = area.band(0.1, 0.84).inset(1), ceil(len(slots) / 2)
    side = min(shelf.width / columns, shelf.height / 2)
    for index, thing in enumerate(slots):
        row, column = divmod(index, columns)
        left = shelf.centre[0] + (column - columns / 2) * side
        slot = Area(left, shelf.y + row * side, side, side).inset(0.5)
        paper.shape(slot, "round", WHITE, INK, dash=1)
        paper.picture(slot.inset(side / 5), thing)


def _number(paper: Paper, place: Place, area: Area) -> None:
    """The table tells round spaces apart by number, so it must show even with a token on it."""
    if (number := place.id.rpartition("-")[2]).isdecimal():
        badge = _on_rim(area, -1, BADGE, overlap=1.5)
        paper.shape(badge, "round", WHITE, width=0.4)
        paper.text(badge.inset(0.8), number, 13, bold=True)


def led_area(spot: PlaceStyle, area: Area) -> Area:
    """Where no piece covers it, and it is clear of the antenna."""
    if spot.shape == "round":
        return _on_rim(area, 1, LED, overlap=-1)
    return Area.around(area.centre[0], area.y + min(area.width, area.height) * 0.075, LED, LED)


def _on_rim(circle: Area, side: int, size: float, overlap: float) -> Area:
    """Just outside a circle: at its top right if `side` is 1, and its bottom left if -1."""
    x, y = circle.centre
    reach = side * ((circle.width + size) / 2 - overlap) / sqrt(2)
    return Area.around(x + reach, y - reach, size, size)
