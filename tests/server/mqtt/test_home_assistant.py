"""The discovery payload against Home Assistant's rules, and its templates on real payloads."""

import json
import re

import pytest
from jinja2 import StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from controller.referee.observation import Observation
from tests.server.clients import eventually

CONFIG = "homeassistant/device/hauntable_table/config"


@pytest.fixture
async def assistant(served):
    """Gives what an entity's template makes of the last message on its topic."""
    client = await served.bystander("homeassistant/#", "hauntable/#")
    config = json.loads((await eventually(lambda: client.on(CONFIG)))[0])

    def value(entity, template="value_template"):
        component = config["components"][entity]
        jinja = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
        payloads = client.on(component["state_topic"])
        return payloads and jinja.from_string(component[template]).render(
            value_json=json.loads(payloads[-1])
        )

    value.config = config
    return value


async def test_the_payload_has_what_device_discovery_requires(assistant):
    config = assistant.config
    assert set(config) == {"device", "origin", "availability_topic", "components"}
    assert config["device"]["identifiers"]
    assert config["origin"]["name"]
    assert config["availability_topic"] == "hauntable/table/status"
    components = config["components"]
    assert len({each["unique_id"] for each in components.values()}) == len(components)
    for name, component in components.items():
        assert re.fullmatch(r"[a-zA-Z0-9_-]+", name)
        assert component["platform"] in ("sensor", "binary_sensor", "event")
        assert await eventually(lambda name=name: name == "event" or assistant(name))


async def test_the_entities_follow_the_table(served, assistant):
    await eventually(lambda: assistant("health"))
    values = [assistant(entity) for entity in ("stage", "turn", "readers", "health")]
    assert values == ["lobby", "None", "OFF", "OFF"]

    casey, _ = await served.join("casey"), await served.join("ruth")
    event = json.loads(await eventually(lambda: assistant("event")))
    assert event.pop("event_type") in assistant.config["components"]["event"]["event_types"]
    assert "race-go" in assistant.config["components"]["event"]["event_types"]
    assert event == {"seat": "", "places": [], "things": []}

    await casey.tap("start")
    await eventually(lambda: assistant("turn") == "casey")
    served.act(
        lambda now: served.table.sense(Observation({}, frozenset(), frozenset({"attic"})), now)
    )
    await eventually(lambda: assistant("readers") == "ON")
    assert json.loads(assistant("readers", "json_attributes_template")) == {"dead": ["attic"]}


async def test_discovery_can_be_switched_off(start_server):
    served = await start_server(home_assistant=False)
    client = await served.bystander("#")
    await served.join("casey")
    assert not client.on(CONFIG)
