"""Readers that the stock wirings lack, and so no story can reach."""

from controller.rules.pieces import Difference, Shift
from tests.games.spokjagarna.hunts import after, staged


def meant(game, state, kind, source, target):
    difference = Difference((Shift(0, kind, source, target),), frozenset())
    return [str(action) for each in game.explain(state, difference) for action in each.actions]


def test_a_reader_under_a_clue_board_sees_who_takes_from_the_shed():
    game, state = staged("red.at shed", "shed.clues book")
    assert meant(game, state, "book", "shed", "red.board") == ["red take book"]
    assert meant(game, state, "book", "shed", "blue.board") == ["blue take book"]
    assert meant(game, state, "book", "shed", None) == []


def test_a_reader_under_a_blue_symbol_sees_a_tagged_tripwire():
    game, state = staged("red.tripwires 1", "bag.drawn tripwire", rules={"bag": "tagged"})
    assert meant(game, state, "tripwire", "red.board", "blue-2") == ["red tripwire blue-2"]
    assert meant(game, state, "tripwire", "red.board", None) == []
    laid = game.layout(after(game, state, "red tripwire blue-2").state)
    assert ("tripwire", "blue-2", "") in laid.demands


def test_nothing_is_read_into_pieces_once_the_game_is_won():
    game, state = staged("winner red")
    assert meant(game, state, "blue", "start-1", "agda") == []


def test_a_figurine_that_is_back_on_its_own_space_means_nothing():
    game, state = staged()
    assert meant(game, state, "red", "agda", "start-1") == []


def test_a_clue_from_a_board_with_a_reader_is_not_an_unread_token():
    game, state = staged("red.clues book", "clue-1.token unknown")
    assert meant(game, state, "book", "red.board", "clue-1") == []
    assert meant(game, state, "book", None, "clue-1") == ["table learn clue-1 book"]


def test_a_token_from_a_circle_that_is_already_bare_is_no_peek():
    game, state = staged("clue-2.token book")

    def said(circle):
        lifted = Shift(0, "book", circle, None, "face-down-token")
        return [each.refusal.reason for each in game.explain(state, Difference((lifted,), set()))]

    assert (said("clue-1"), said("clue-2")) == ([], ["peeking"])
