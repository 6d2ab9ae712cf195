import pytest

from controller.config.gamedata.loading import GameData
from controller.config.schema import Config


@pytest.fixture
def data(tmp_path):
    return GameData(Config(data_dir=str(tmp_path)))
