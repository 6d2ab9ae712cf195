"""A floor plan in three versions: room names in one string, in a list, and with their floors."""

import pytest
from msgspec import Struct

from controller.storage import versioned
from controller.storage.versioned import DamagedFile, Format, NewerFormat, UnknownFormat


def split_rooms(plan):
    plan["rooms"] = plan["rooms"].split(",")
    return plan


def add_floors(plan):
    return {"floors": dict.fromkeys(plan["rooms"], 0)}


class Plan(Struct, forbid_unknown_fields=True):
    format: int
    floors: dict[str, int]


FORMAT = Format(3, {1: split_rooms, 2: add_floors})
PLAN = Plan(3, {"attic": 0, "hall": 0})


@pytest.mark.parametrize(
    "stored",
    [
        b'{"format": 1, "rooms": "attic,hall"}',
        b'{"format": 2, "rooms": ["attic", "hall"]}',
        b'{"format": 3, "floors": {"attic": 0, "hall": 0}}',
    ],
)
def test_every_version_opens_and_the_file_is_left_alone(tmp_path, stored):
    path = tmp_path / "plan.json"
    assert versioned.read_json(path, FORMAT, Plan) is None
    path.write_bytes(stored)
    assert versioned.read_json(path, FORMAT, Plan) == PLAN
    assert path.read_bytes() == stored


@pytest.mark.parametrize("version", [{"format": 1}, {"FORMAT": " 1"}, {}])
def test_toml_is_migrated_however_its_version_is_written(version):
    values = version | {"rooms": "attic,hall"}
    assert versioned.load_toml(values, FORMAT, Plan, "plan.toml") == PLAN
    assert values["rooms"] == "attic,hall"


def test_another_file_may_state_the_version():
    migrated = versioned.migrate_json(b'{"rooms": ["hall"]}', FORMAT, "plan", version=2)
    assert migrated == b'{"floors":{"hall":0}}'


def test_a_newer_version_is_named_before_its_shape_is_judged():
    with pytest.raises(NewerFormat, match=r"plan has format 4\. This Hauntable reads 1 to 3\."):
        versioned.load_json(b'{"format": 4, "floors": 7}', FORMAT, Plan, "plan")


@pytest.mark.parametrize(
    "stated", [0, -1, 1.5, True, "one", "²", "9" * 5000, [1]], ids=lambda it: str(it)[:5]
)
def test_a_version_that_never_existed_is_not_called_newer(stated):
    with pytest.raises(UnknownFormat, match="Check that it is the file"):
        versioned.load_toml({"format": stated}, FORMAT, Plan, "plan.toml")


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (b"", "truncated"),
        (b'{"format": 1, "roo', "truncated"),
        (b"[]", "Expected `object`"),
        (b"{}", "missing required field `format`"),
        (b'{"format": 1, "rooms": "\xff"}', "(?i:utf-8)"),
        (b'{"format": 1}', "migrated from format 1"),
        (b'{"format": 1, "rooms": 7}', "migrated from format 1"),
        (b'{"format": 2, "rooms": 7}', "migrated from format 2"),
        (b'{"format": 3, "floors": 7}', "floors"),
    ],
)
def test_damage_is_reported_in_every_version(stored, cause):
    with pytest.raises(DamagedFile, match=f"plan is damaged: .*{cause}"):
        versioned.load_json(stored, FORMAT, Plan, "plan")


def test_a_chain_with_a_gap_cannot_be_declared():
    with pytest.raises(ValueError, match="miss a step"):
        Format(3, {1: split_rooms})
