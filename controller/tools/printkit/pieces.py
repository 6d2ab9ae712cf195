"""Figures, tiles, tokens and cards. Each folds round its tag, so no back needs aligning."""

from math import sqrt

from controller.config.kit_plan import PieceBatch, Shape
from controller.outputs.lights.signs import seat_colour, signs
from controller.tools.printkit.paper import GREY, INK, PALE, WHITE, Area, Paper

TAG = 20.0
"""The diameter of a tag."""
FIGURE = (31.0, 42.0)
BASE = 28.0


def tag_area(piece: Area, shape: Shape) -> Area:
    """As far towards the top left corner as the tag can go.

    Every back has it in the same spot, which so gives no face away. A stack in which each piece
    is a quarter turn on from the last has no tag over another.
    """
    if shape == "round":
        x, y = (at - ((piece.width - TAG) / 2 - 1) / sqrt(2) for at in piece.centre)
        return Area.around(x, y, TAG, TAG)
    return Area(piece.x + 1, piece.y + 1, TAG, TAG)


def batch(paper: Paper, pieces: PieceBatch) -> None:
    width, height = pieces.size
    size = (2 * width if pieces.back else width, height)
    for kind, cell in paper.fill(pieces.title, paper.edition.kinds(pieces), size):
        face = cell._replace(width=width)
        if pieces.back:
            back = face.moved(width, 0)
            _back(paper, back, pieces)
            paper.line((back.x, back.y), (back.x, back.bottom), GREY, dash=1)
            paper.shape(cell, pen=GREY)
        if pieces.shape == "round":
            paper.shape(face, "round", pen=GREY)
            paper.picture(face.inset(width * 0.14), kind)
        else:
            paper.picture(face.band(0.06, 0.76).inset(1), kind)
            paper.text(face.band(0.74, 1).inset(1.5), paper.edition.name(kind), 10, bold=True)
            if not pieces.back:
                paper.shape(cell, pen=GREY)


def figures(paper: Paper) -> None:
    """Each is a strip that folds into a tent, whose two feet overlap with the tag between them."""
    width, height = FIGURE
    edition = paper.edition
    strip = (width, 2 * (height + BASE))
    for seat, whole in paper.fill("print.figures", edition.box.seats, strip):
        front = Area(whole.x, whole.centre[1], width, height)
        colour = seat_colour(signs(edition.box.id), seat)
        for angle in (0, 180):
            with paper.pdf.rotation(angle, *whole.centre):
                paper.picture(front.band(0.03, 0.78), seat)
                paper.shape(front.band(0.8, 1), fill=colour, pen="")
                paper.text(front.band(0.8, 1).inset(1), edition.name(seat), 11, bold=True)
        for fold in (front.y - height, front.y, front.bottom):
            paper.line((whole.x, fold), (whole.right, fold), GREY, dash=1)
        paper.shape(whole, pen=GREY)
        _tag(paper, Area.around(whole.centre[0], whole.bottom - BASE / 2, TAG, TAG))


def _back(paper: Paper, back: Area, pieces: PieceBatch) -> None:
    paper.shape(back, pieces.shape, PALE, GREY if pieces.shape == "round" else "")
    paper.picture(back.inset(back.width * 0.16), pieces.back)
    _tag(paper, tag_area(back, pieces.shape))


def _tag(paper: Paper, area: Area) -> None:
    # White under the dashes keeps them visible on dark art.
    paper.shape(area, "round", pen=WHITE, width=0.5)
    paper.shape(area, "round", pen=INK, width=0.25, dash=1)
