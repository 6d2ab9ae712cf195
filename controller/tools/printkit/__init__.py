"""The print kit: all the paper that a table needs, as one true-to-scale PDF."""

from controller.config.wiring import Wiring
from controller.tools.printkit import board, cards, pieces
from controller.tools.printkit.paper import Paper
from controller.tools.printkit.source import PrintSource

__all__ = ["PrintSource", "make_kit"]


def make_kit(edition: PrintSource, size: str, wiring: Wiring, join: str, short: str) -> Paper:
    """`join` is the address in the QR code, and `short` the one to type."""
    paper = Paper(edition, size)
    cards.cover(paper)
    board.board(paper, wiring)
    board.underlay(paper, wiring)
    pieces.figures(paper)
    for batch in edition.plan.pieces:
        pieces.batch(paper, batch)
    cards.guide(paper)
    cards.light_signs(paper)
    cards.join_card(paper, join, short)
    return paper
