from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from controller.rules.errors import BadInput
from controller.storage import validate


class Lamp(Struct, forbid_unknown_fields=True):
    max_glow: Annotated[int, Meta(ge=0, le=9)] = 0
    colour: Literal["red", "pale-blue"] = "red"
    label: str | None = None


class House(Struct):
    lamps: dict[str, Lamp] = {}


def test_keys_and_choices_forgive_case_and_spaces():
    values = {"LAMPS": {" Attic ": {"Max-Glow": "3", "colour": " Pale Blue", "label": " Åsa "}}}
    assert validate.convert(values, House, "f") == House({"Attic": Lamp(3, "pale-blue", "Åsa")})


@pytest.mark.parametrize(
    ("lamp", "message"),
    [
        ({"color": "red"}, "lamps.attic: There is no key 'color'. Did you mean 'colour'?"),
        ({"colour": "redd"}, "lamps.attic.colour: There is no choice 'redd'. Did you mean 'red'?"),
        ({"max_glow": 12}, "lamps.attic.max_glow is 12. Use a number from 0 to 9."),
        ({"label": 4}, "lamps.attic.label: Expected text in quotes, got a whole number."),
        (
            {"label": "a", "Label": "b"},
            "lamps.attic.label is given twice, spelt in two ways. Remove one.",
        ),
    ],
)
def test_a_wrong_value_is_named_with_its_place(lamp, message):
    with pytest.raises(BadInput) as refusal:
        validate.convert({"lamps": {"attic": lamp}}, House, "house.toml")
    assert str(refusal.value) == f"house.toml: {message}"
