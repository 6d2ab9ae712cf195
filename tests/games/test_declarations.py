"""What each game declares. `conftest.py` checks that the rules use nothing else."""

import tomllib
from pathlib import Path

import pytest

from controller.texts import LANGUAGES, catalogue
from tests.games.conftest import BOXES

PINNED = tomllib.loads((Path(__file__).parents[1] / "public.toml").read_text("utf-8"))["games"]
each_game = pytest.mark.parametrize("box", BOXES.values(), ids=lambda box: box.id)


@each_game
def test_the_public_verbs_and_reasons_are_declared(box):
    assert set(box.verbs) >= set(PINNED[f"{box.id} verbs"])
    assert set(box.reasons) >= set(PINNED[f"{box.id} reasons"])


@each_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_has_a_sentence(box, language):
    keys = [key.split(".") for key in catalogue(box.id, language)]
    assert set(box.reasons) <= {key[1] for key in keys if key[0] == "refused"}
