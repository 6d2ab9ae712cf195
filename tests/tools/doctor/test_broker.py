import pytest

from controller.server.settings import BrokerSettings, ServerSettings
from controller.tools.doctor.broker import check_broker
from tests.server.brokers import Mosquitto

LISTEN = "listener {port} 127.0.0.1\n"


@pytest.fixture
def mosquitto(tmp_path):
    broker = Mosquitto(tmp_path)
    yield broker
    broker.stop()


def check(url, **more):
    [finding] = check_broker(ServerSettings(broker=BrokerSettings(url, **more)))
    return finding


def test_a_broker_that_works(mosquitto):
    assert "carried a message" in check(mosquitto.start().url).seen


def test_a_broker_that_is_not_running(mosquitto):
    finding = check(mosquitto.url)
    assert (finding.verdict, finding.fix[:8]) == ("failed", "Start it")


def test_a_broker_that_wants_a_password(mosquitto):
    finding = check(mosquitto.start(LISTEN + "allow_anonymous false\n").url)
    assert "refuses an anonymous client" in finding.seen


def test_a_broker_whose_acl_drops_commands(mosquitto, tmp_path, monkeypatch):
    monkeypatch.setattr("controller.tools.doctor.broker.ECHO_SECONDS", 0.2)
    (acl := tmp_path / "acl").write_text("topic read #\n")
    mosquitto.start(LISTEN + f"allow_anonymous true\nacl_file {acl}\n")
    assert "ACL" in check(mosquitto.url).fix


def test_tls_to_a_broker_that_has_none(mosquitto):
    assert check(mosquitto.start().url.replace("mqtt:", "mqtts:")).verdict == "failed"


def test_a_missing_password_file_is_named(mosquitto, tmp_path):
    url = mosquitto.url.replace("//", "//table@")
    assert "secret.txt" in check(url, password_file=str(tmp_path / "secret.txt")).seen
