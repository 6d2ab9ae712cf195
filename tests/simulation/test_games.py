"""Whole games through the real link, presence filter, referee, rules and journal."""

import pytest

from controller.rules.catalogue import box, boxes
from controller.simulation.series import Series, play_one

GAMES = 12
SPARSE = {"finders-creepers": "rooms", "spokjagarna": "none"}


def check(series, seed):
    score = play_one(series, seed).score
    assert score.failure is None, f"{series}, seed {seed}:\n{score.story}"
    assert (score.finished, score.false_actions, score.missed_actions) == (True, 0, 0)
    return score


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("game", SPARSE)
def test_clumsy_hands_on_a_faulty_table(game, seed):
    players = 2 + seed % (len(box(game).seats) - 1)
    wiring = SPARSE[game] if seed % 4 == 3 else "full"
    check(Series(game, players, wiring=wiring, hands="clumsy", trouble="all"), seed)


@pytest.mark.parametrize("game", boxes())
def test_missed_reads_do_not_bother_a_tidy_player(game):
    assert [check(Series(game, 2, trouble="misses"), seed).bothers for seed in range(3)] == [0] * 3
