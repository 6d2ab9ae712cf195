import pytest

from firmware_bridge.image import stage


@pytest.fixture(scope="session")
def firmware(tmp_path_factory):
    """A folder with the files that `hauntable flash` copies."""
    stage(folder := tmp_path_factory.mktemp("firmware"))
    return folder
