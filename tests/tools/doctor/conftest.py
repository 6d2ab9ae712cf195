import pytest

from controller.referee.observation import Piece
from tests.tools.doctor.emulated_table import GAME, EmulatedBridge
from tests.tools.enrolment.fixtures import needs, tagged


@pytest.fixture(autouse=True)
def picos(monkeypatch):
    """Whatever is plugged into the machine that runs the tests is left alone."""
    found = []
    monkeypatch.setattr("controller.tools.doctor.examination.find_picos", lambda: found)
    monkeypatch.setattr("firmware_bridge.link.find_picos", lambda: found)
    return found


@pytest.fixture
def net():
    return "E004010812345678"


@pytest.fixture
def bridge(tmp_path, net):
    """Three readers, and every piece enrolled, with a net in the attic."""
    bridge = EmulatedBridge(tmp_path)
    bridge.antennas[0].put(net)
    bridge.data.mkdir()
    tagged(*needs().pieces).with_tag(GAME, net, Piece("net", 3)).save(bridge.data)
    return bridge
