"""Phones at a table, through the relay and a real broker."""

import json
import socket
from pathlib import Path

import jsonschema
import pytest

from controller.rules.errors import BadInput
from controller.server.schemas import schemas
from tests.server.clients import eventually, seal, unseal

SCHEMAS = Path(__file__).parents[2] / "docs" / "schemas"


async def test_a_tap_reaches_the_table_and_every_phone(any_house):
    casey, ruth = await any_house.join("casey", "Ann"), await any_house.join("ruth", "Bo")
    assert await casey.tap("rename", "Anna") is None
    await ruth.sees(lambda view: [player["name"] for player in view["players"]] == ["Anna", "Bo"])
    assert await ruth.tap("pause") == "no-game"


async def test_the_public_topics_are_retained_and_follow_the_table(any_house):
    house = any_house
    casey = await house.join("casey", "Ann")
    bystander = await house.bystander("#")
    await eventually(lambda: len(bystander.messages) >= 4)
    assert {message.topic for message in bystander.messages if message.retain} == {
        *(house.root + topic for topic in ("status", "state", "health")),
        "homeassistant/device/hauntable_table/config",
    }
    assert bystander.on(house.root + "status") == [b"online"]

    await house.join("ruth")
    [event] = await eventually(lambda: bystander.on(house.root + "event"))
    assert json.loads(event)["event"]["text"] == {"key": "table.joined", "args": {"seat": "ruth"}}
    await casey.sees(lambda view: view == json.loads(bystander.on(house.root + "state")[-1]))


async def test_a_client_of_the_broker_reads_no_view_and_acts_for_no_seat(any_house):
    house = any_house
    bystander = await house.bystander("#")
    casey, ruth = await house.join("casey", "Ann"), await house.join("ruth", "Bo")
    await casey.tap("rename", "First")
    await casey.tap("rename", "Second")
    await eventually(lambda: len(bystander.on(casey.command_topic)) == 3)

    for view in bystander.on(casey.view_topic):
        assert b"casey" not in view
        assert unseal(ruth.ticket["view_key"], casey.view_topic, view) is None
    order = casey.order("rename", "Forged")
    prompt = house.table.seat("casey", 0).prompt
    for payload in [
        *bystander.on(casey.command_topic),
        json.dumps(order).encode(),
        seal(ruth.ticket["command_key"], casey.command_topic, order),
        seal(casey.ticket["view_key"], casey.command_topic, order),
        seal(casey.ticket["command_key"], ruth.command_topic, order),
        b"",
    ]:
        await bystander.publish(casey.command_topic, payload)
    await bystander.ping()
    await casey.hello()
    assert house.names == {"casey": "Second", "ruth": "Bo"}
    assert house.table.seat("casey", 0).prompt == prompt


async def test_a_seat_that_is_handed_over_takes_a_new_key(any_house):
    house = any_house
    old, host = await house.join("casey", "Ann"), await house.host()
    assert (await house.call("POST", "/api/join", json={"seat": "casey"}))[0] == 409
    stale = old.order("rename", "Old phone")

    assert await host.tap("hand-over", "casey") is None
    await eventually(lambda: old.heard[-1]["type"] == "gone")
    new = await house.join("casey")
    await old.post(stale)
    await old.mqtt.ping()
    await new.hello()
    assert house.names == {"casey": "Ann"}
    assert old.heard[-1]["type"] == "gone"
    assert (await house.call("GET", "/api/house"))[1]["tokens"]["casey"] == new.ticket["token"]


async def test_a_phone_that_leaves_is_still_answered(house):
    casey = await house.join("casey")
    assert await casey.tap("leave") is None
    assert house.names == {}


async def test_keys_outlast_a_restart_and_a_repeat_still_acts_once(house, open_house):
    casey = await house.join("casey")
    first = casey.order("rename", "First")
    await casey.post(first)
    await eventually(lambda: casey.reply(first))
    await casey.tap("rename", "Second")
    await house.stop()

    house = await open_house(house.data_dir, journal=house.journal)
    casey = await house.phone(casey.ticket)
    await casey.post({**first, "run": casey.letter["run"]})
    assert await eventually(lambda: casey.reply(first)) == {"id": first["id"]}
    assert house.names == {"casey": "Second"}


@pytest.mark.parametrize("name", ["<b>Åsa</b>", "a/#", "+", "👻", "{seat}", "'; --"])
async def test_names_stay_text(house, name):
    bystander = await house.bystander("hauntable/#")
    casey = await house.join("casey", name)
    assert casey.letter["public"]["players"][0]["name"] == name
    assert {message.topic.removeprefix(house.root) for message in bystander.messages} <= {
        *("status", "state", "event", "health"),
        *("seat/host/view", "seat/casey/view", "seat/casey/command"),
    }


async def test_presence_follows_heartbeats(house):
    casey, ruth = await house.join("casey"), await house.join("ruth")
    await eventually(lambda: ruth.letter["present"] == ["casey", "ruth"])
    await casey.hello(awake=False)
    await eventually(lambda: ruth.letter["present"] == ["ruth"])
    house.now += 30
    await casey.hello()
    await eventually(lambda: ruth.letter["present"] == ["casey"])


async def test_health_names_what_is_unwell(house):
    assert await house.call("GET", "/healthz") == (
        200,
        {"ok": True, "well": ["broker"], "unwell": {}},
    )
    bystander = await house.bystander(house.root + "health")
    house.parts = {"readers": "The attic's reader is dead.", "journal": None}
    house.phones.health_changed()
    health = {
        "ok": False,
        "well": ["journal", "broker"],
        "unwell": {"readers": house.parts["readers"]},
    }
    assert await house.call("GET", "/healthz") == (503, health)
    await eventually(lambda: health in map(json.loads, bystander.on(house.root + "health")))


@pytest.mark.parametrize(("setting", "flag"), [("port", "--port"), ("mqtt_port", "--mqtt-port")])
async def test_a_port_in_use_is_one_clear_line(open_house, setting, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=rf"^Port {port} is in use\..* {flag}\.$"):
            await open_house(**{setting: port})


def test_the_schemas_are_current():
    """If not: python -m controller.server.schemas docs/schemas"""
    stored = {file.name: json.loads(file.read_bytes()) for file in SCHEMAS.iterdir()}
    assert stored == {name: json.loads(schema) for name, schema in schemas().items()}


async def test_what_is_sent_fits_the_schemas(house):
    bystander = await house.bystander("hauntable/#")
    casey, _, host = await house.join("casey"), await house.join("ruth"), await house.host()
    assert await host.tap("start") is None
    beat = await casey.hello(run=host.letter["run"], number=host.letter["number"])
    sent = {
        **{
            topic: [json.loads(payload) for payload in bystander.on(house.root + topic)]
            for topic in ("state", "event", "health")
        },
        "view": [beat, casey.letter, host.letter],
        "command": [json.loads(json.dumps(casey.order("rename", "Ann")))],
        "ticket": [casey.ticket],
        "house": [(await house.call("GET", "/api/house"))[1]],
        "edition": [(await house.call("GET", "/api/edition"))[1]],
    }
    for name, schema in schemas().items():
        validator = jsonschema.Draft202012Validator(json.loads(schema))
        assert sent[name.removesuffix(".json")]
        for payload in sent[name.removesuffix(".json")]:
            validator.validate(payload)
