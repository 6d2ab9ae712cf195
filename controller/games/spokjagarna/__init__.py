"""Spökjägarna: find the ghost among the clue tokens, borrow a vacuum, and catch it."""

from controller.games.spokjagarna.game import SpokjagarnaBox

BOX = SpokjagarnaBox()
