"""Describes the table to Home Assistant, as one device in its MQTT discovery format."""

from importlib.metadata import version
from typing import get_args

from controller.rules.catalogue import boxes, cue_styles
from controller.rules.play import Cue
from controller.server.mqtt.topics import Topics

EVENT = (
    '{"event_type": {{ value_json.event.cue | tojson }},'
    ' "seat": {{ value_json.event.get("seat", "") | tojson }},'
    ' "places": {{ value_json.event.get("places", []) | tojson }},'
    ' "things": {{ value_json.event.get("things", []) | tojson }} }'
)


def discovery(topics: Topics) -> dict[str, object]:
    device = f"hauntable_{topics.table}"
    components: dict[str, dict[str, object]] = {
        "game": _sensor(topics, "Game", "game"),
        "stage": _sensor(topics, "Stage", "stage"),
        "turn": _sensor(topics, "Turn", "turn"),
        "phase": _sensor(topics, "Phase", "phase"),
        "winner": _sensor(topics, "Winner", "winner"),
        "guidance": _sensor(topics, "Guidance", "guidance.state"),
        "readers": _problem(
            topics.state, "Readers", "value_json.dead", "{'dead': value_json.dead}"
        ),
        "health": _problem(topics.health, "Health", "value_json.unwell", "value_json.unwell"),
        "event": {
            "platform": "event",
            "name": "Event",
            "state_topic": topics.event,
            "event_types": _event_types(),
            "value_template": EVENT,
        },
    }
    return {
        "device": {"identifiers": [device], "name": f"Hauntable {topics.table}"},
        "origin": {"name": "Hauntable", "sw_version": version("hauntable")},
        "availability_topic": topics.status,
        "components": {
            name: {**component, "unique_id": f"{device}_{name}"}
            for name, component in components.items()
        },
    }


def _event_types() -> list[str]:
    """Every cue of every game, since Home Assistant drops an event whose type is not listed."""
    declared = sorted(cue for game in boxes() for cue in cue_styles(game))
    return list(dict.fromkeys((*get_args(Cue), *declared)))


def _sensor(topics: Topics, name: str, field: str) -> dict[str, object]:
    return {
        "platform": "sensor",
        "name": name,
        "state_topic": topics.state,
        "value_template": f"{{{{ value_json.{field} }}}}",
    }


def _problem(topic: str, name: str, condition: str, attributes: str) -> dict[str, object]:
    return {
        "platform": "binary_sensor",
        "name": name,
        "device_class": "problem",
        "entity_category": "diagnostic",
        "state_topic": topic,
        "value_template": f"{{{{ 'ON' if {condition} else 'OFF' }}}}",
        "json_attributes_topic": topic,
        "json_attributes_template": f"{{{{ {attributes} | tojson }}}}",
    }
