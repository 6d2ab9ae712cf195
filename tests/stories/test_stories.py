from pathlib import Path

import pytest

from controller.simulation.stories.runner import play
from controller.simulation.stories.script import parse
from controller.storage.files import read_text

FILES = sorted(Path(__file__).parent.glob("*.story"))


@pytest.mark.parametrize(
    "story",
    [
        pytest.param(s, id=f"{file.stem}: {s.title}")
        for file in FILES
        for s in parse(read_text(file))
    ],
)
def test_story(story):
    assert play(story) is None
