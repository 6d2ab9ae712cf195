"""Each config, data file, story and JSON example in the manual is valid."""

import json
import re

import pytest
from PIL import Image

from tests.docs.manual import PAGES


def examples(*languages, like=""):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(page.blocks(*languages), 1)
        if re.search(like, block, re.MULTILINE)
    ]


@pytest.mark.parametrize("example", examples("toml"))
def test_a_config_data_file_or_pack_is_valid(cli, tmp_path, example):
    for picture in re.findall(r'picture = "([\w-]+\.(?:jpg|png|webp))"', example):
        Image.new("RGB", (8, 8)).save(tmp_path / picture)
    (tmp_path / "example.toml").write_text(example, "utf-8")
    ran = cli("check", tmp_path / "example.toml")
    assert ran.code == 0, ran.err


@pytest.mark.parametrize("example", examples("story", "text", "", like=r"^game [\w-]+$"))
def test_a_story_passes(cli, tmp_path, example):
    (tmp_path / "example.story").write_text(example, "utf-8")
    ran = cli("story", tmp_path / "example.story")
    assert ran.code == 0, ran.out + ran.err


def test_json_is_json():
    for page in PAGES:
        for block in page.blocks("json"):
            assert isinstance(json.loads(block), dict | list), page.name
