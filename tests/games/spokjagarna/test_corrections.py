import pytest

from controller.rules.errors import Refused
from tests.games.spokjagarna.hunts import after, staged


@pytest.mark.parametrize(
    "words", ["place red nowhere", "place red blue-1", "place green agda", "to-shed red book"]
)
def test_a_correction_that_does_not_fit_is_refused(words):
    game, state = staged("blocked blue-1")
    with pytest.raises(Refused, match="no-correction"):
        after(game, state, f"table {words}")


def test_nothing_is_corrected_while_a_die_is_awaited():
    game, state = staged()
    with pytest.raises(Refused, match="table-not-ready"):
        after(game, state, "red roll", "table lend-vacuum red")
