import shutil

import pytest

from firmware_bridge import image
from firmware_bridge.program import FIRMWARE


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A copy of the firmware's source, which a test may change."""
    for package in ("firmware_bridge", "hardware"):
        shutil.copytree(image._ROOT / package, tmp_path / package)
    monkeypatch.setattr(image, "_ROOT", tmp_path)
    yield tmp_path
    image.version.cache_clear()


@pytest.mark.parametrize(
    ("path", "is_firmware"),
    [
        ("hardware/readers/pn5180.py", True),
        ("firmware_bridge/pico/main.py", True),
        ("firmware_bridge/hub.py", False),
    ],
)
def test_a_pico_needs_flashing_just_when_one_of_its_files_has_changed(source, path, is_firmware):
    flashed = image.version()
    (source / path).write_text((source / path).read_text() + "\n")
    image.version.cache_clear()
    assert image.is_current(flashed) is not is_firmware


def test_the_first_release_is_not_current_and_a_bridge_inside_this_program_is():
    assert (image.is_current("1.0.0"), image.is_current(FIRMWARE)) == (False, True)
