import msgspec
import pytest

from controller.server.settings import ServerSettings


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"table": "a/#"}, "table's name"),
        ({"table": "a\n"}, "table's name"),
        ({"port": 70000}, "from 0 to 65535"),
        ({"pin": "123"}, "4 to 12 digits"),
        ({"address": "http://pi/table"}, "no path"),
        ({"notify": {"": "json://localhost"}}, "1 to 40"),
        ({"mqtt_port": 1883, "broker": {"url": "mqtt://pi"}}, "either it or broker"),
        ({"broker": {"url": "http://pi"}}, "must look like"),
        ({"broker": {"url": "mqtt://pi:hush"}}, "must look like"),
        ({"broker": {"url": "mqtt://me:hush@pi"}}, "put it in a file"),
        ({"broker": {"url": "mqtt://pi", "password_file": "a"}}, "needs a user"),
        ({"broker": {"url": "mqtt://pi", "phones_password_file": "a"}}, "needs a phones_user"),
        ({"broker": {"url": "mqtt://pi", "ca_file": "a"}}, "mqtts://"),
    ],
)
def test_a_bad_setting_is_explained_without_its_password(values, complaint):
    with pytest.raises(msgspec.ValidationError, match=complaint) as refusal:
        msgspec.convert(values, ServerSettings)
    assert "hush" not in str(refusal.value)
