import shutil
from pathlib import Path

import pytest

from controller.config.tag_registry import FILE_NAME, TagRegistry
from controller.referee.observation import Piece
from controller.rules.errors import BadInput

SAMPLE = Path(__file__).parents[1] / "samples" / "tags-1.json"
GAME = "finders-creepers"
CASEY, NET = Piece("casey"), Piece("net", 2)


def test_the_sample_of_format_1_opens_and_is_what_is_saved(tmp_path):
    assert TagRegistry.load(tmp_path).pieces(GAME) == {}
    registry = TagRegistry().with_tag(GAME, "E004010812345678", CASEY)
    registry.with_tag(GAME, "04A1B2C3D4E580", NET).save(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == SAMPLE.read_bytes()
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    assert TagRegistry.load(tmp_path).pieces(GAME) == {
        "E004010812345678": CASEY,
        "04A1B2C3D4E580": NET,
    }


def test_a_piece_has_one_tag_and_a_tag_may_serve_two_games():
    registry = TagRegistry().with_tag(GAME, "AAAAAAAA", CASEY).with_tag(GAME, "BBBBBBBB", CASEY)
    registry = registry.with_tag("spokjagarna", "BBBBBBBB", Piece("red"))
    assert registry.pieces(GAME) == {"BBBBBBBB": CASEY}
    assert registry.without(GAME, CASEY).games == {
        GAME: {},
        "spokjagarna": {"BBBBBBBB": Piece("red")},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format":1,"games":{"a":', "damaged"),
        ('{"format":1,"games":{"a":{"xyz":["net",1]}}}', "damaged"),
        ('{"format":2}', "format 2"),
    ],
)
def test_a_registry_that_cannot_be_read_is_left_alone(tmp_path, text, cause):
    (tmp_path / FILE_NAME).write_text(text)
    with pytest.raises(BadInput, match=f"tags.json.*{cause}"):
        TagRegistry.load(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == text
