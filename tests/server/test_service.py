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


async def test_a_tap_reaches_the_table_and_every_phone(served_on_any_broker):
    casey, ruth = (
        await served_on_any_broker.join("casey", "Ann"),
        await served_on_any_broker.join("ruth", "Bo"),
    )
    assert await casey.tap("rename", "Anna") is None
    await ruth.sees(lambda view: [player["name"] for player in view["players"]] == ["Anna", "Bo"])
    assert await ruth.tap("pause") == "no-game"


async def test_the_public_topics_are_retained_and_follow_the_table(served_on_any_broker):
    served = served_on_any_broker
    casey = await served.join("casey", "Ann")
    bystander = await served.bystander("#")
    await eventually(lambda: len(bystander.messages) >= 4)
    assert {message.topic for message in bystander.messages if message.retain} == {
        *(served.root + topic for topic in ("status", "state", "health")),
        "homeassistant/device/hauntable_table/config",
    }
    assert bystander.on(served.root + "status") == [b"online"]

    await served.join("ruth")
    [event] = await eventually(lambda: bystander.on(served.root + "event"))
    assert json.loads(event)["event"]["text"] == {"key": "table.joined", "args": {"seat": "ruth"}}
    await casey.sees(lambda view: view == json.loads(bystander.on(served.root + "state")[-1]))


async def test_a_client_of_the_broker_reads_no_view_and_acts_for_no_seat(served_on_any_broker):
    served = served_on_any_broker
    bystander = await served.bystander("#")
    casey, ruth = await served.join("casey", "Ann"), await served.join("ruth", "Bo")
    await casey.tap("rename", "First")
    await casey.tap("rename", "Second")
    await eventually(lambda: len(bystander.on(casey.command_topic)) == 3)

    for view in bystander.on(casey.view_topic):
        assert b"casey" not in view
        assert unseal(ruth.ticket["view_key"], casey.view_topic, view) is None
    order = casey.order("rename", "Forged")
    prompt = served.table.seat("casey", 0).prompt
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
    assert served.names == {"casey": "Second", "ruth": "Bo"}
    assert served.table.seat("casey", 0).prompt == prompt


async def test_a_seat_that_is_handed_over_takes_a_new_key(served_on_any_broker):
    served = served_on_any_broker
    old, host = await served.join("casey", "Ann"), await served.host()
    assert (await served.call("POST", "/api/join", json={"seat": "casey"}))[0] == 409
    stale = old.order("rename", "Old phone")

    assert await host.tap("hand-over", "casey") is None
    await eventually(lambda: old.heard[-1]["type"] == "gone")
    new = await served.join("casey")
    await old.post(stale)
    await old.mqtt.ping()
    await new.hello()
    assert served.names == {"casey": "Ann"}
    assert old.heard[-1]["type"] == "gone"
    assert (await served.call("GET", "/api/house"))[1]["tokens"]["casey"] == new.ticket["token"]


async def test_a_phone_that_leaves_is_still_answered(served):
    casey = await served.join("casey")
    assert await casey.tap("leave") is None
    assert served.names == {}


async def test_keys_outlast_a_restart_and_a_repeat_still_acts_once(served, start_server):
    casey = await served.join("casey")
    first = casey.order("rename", "First")
    await casey.post(first)
    await eventually(lambda: casey.reply(first))
    await casey.tap("rename", "Second")
    await served.stop()

    served = await start_server(served.data_dir, journal=served.journal)
    casey = await served.phone(casey.ticket)
    await casey.post({**first, "run": casey.letter["run"]})
    assert await eventually(lambda: casey.reply(first)) == {"id": first["id"]}
    assert served.names == {"casey": "Second"}


@pytest.mark.parametrize("name", ["<b>Åsa</b>", "a/#", "+", "👻", "{seat}", "'; --"])
async def test_names_stay_text(served, name):
    bystander = await served.bystander("hauntable/#")
    casey = await served.join("casey", name)
    assert casey.letter["public"]["players"][0]["name"] == name
    assert {message.topic.removeprefix(served.root) for message in bystander.messages} <= {
        *("status", "state", "event", "health"),
        *("seat/host/view", "seat/casey/view", "seat/casey/command"),
    }


async def test_presence_follows_heartbeats(served):
    casey, ruth = await served.join("casey"), await served.join("ruth")
    await eventually(lambda: ruth.letter["present"] == ["casey", "ruth"])
    await casey.hello(awake=False)
    await eventually(lambda: ruth.letter["present"] == ["ruth"])
    served.now += 30
    await casey.hello()
    await eventually(lambda: ruth.letter["present"] == ["casey"])


async def test_health_names_what_is_unwell(served):
    assert await served.call("GET", "/healthz") == (
        200,
        {"ok": True, "well": ["broker"], "unwell": {}},
    )
    bystander = await served.bystander(served.root + "health")
    served.parts = {"readers": "The attic's reader is dead.", "journal": None}
    served.phones.health_changed()
    health = {
        "ok": False,
        "well": ["journal", "broker"],
        "unwell": {"readers": served.parts["readers"]},
    }
    assert await served.call("GET", "/healthz") == (503, health)
    await eventually(lambda: health in map(json.loads, bystander.on(served.root + "health")))


@pytest.mark.parametrize(("setting", "flag"), [("port", "--port"), ("mqtt_port", "--mqtt-port")])
async def test_a_port_in_use_is_one_clear_line(start_server, setting, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=rf"^Port {port} is in use\..* {flag}\.$"):
            await start_server(**{setting: port})


def test_the_schemas_are_current():
    """If not: python -m controller.server.schemas docs/schemas"""
    stored = {file.name: json.loads(file.read_bytes()) for file in SCHEMAS.iterdir()}
    assert stored == {name: json.loads(schema) for name, schema in schemas().items()}


async def test_what_is_sent_fits_the_schemas(served):
    bystander = await served.bystander("hauntable/#")
    casey, _, host = await served.join("casey"), await served.join("ruth"), await served.host()
    assert await host.tap("start") is None
    beat = await casey.hello(run=host.letter["run"], number=host.letter["number"])
    sent = {
        **{
            topic: [json.loads(payload) for payload in bystander.on(served.root + topic)]
            for topic in ("state", "event", "health")
        },
        "view": [beat, casey.letter, host.letter],
        "command": [json.loads(json.dumps(casey.order("rename", "Ann")))],
        "ticket": [casey.ticket],
        "house": [(await served.call("GET", "/api/house"))[1]],
        "edition": [(await served.call("GET", "/api/edition"))[1]],
        "game": [(await served.call("GET", "/api/games/finders-creepers"))[1]],
    }
    for name, schema in schemas().items():
        validator = jsonschema.Draft202012Validator(json.loads(schema))
        assert sent[name.removesuffix(".json")]
        for payload in sent[name.removesuffix(".json")]:
            validator.validate(payload)
