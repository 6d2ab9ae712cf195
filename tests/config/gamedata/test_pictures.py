import io

import pytest
from PIL import Image

from controller.config.gamedata.pictures import straightened
from controller.config.gamedata.svg import clean_svg
from controller.rules.errors import BadInput
from tests.config.gamedata.builders import CORNER_COLOURS, CORNERS, encoded, photo_of_a_board

OPENING = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'


def rebuilt(inside, attributes=""):
    return clean_svg(f"{OPENING} {attributes}>{inside}</svg>".encode(), "a.svg").content.decode()


@pytest.mark.parametrize(
    "inside",
    [
        "<script>mischief()</script>",
        '<h:script xmlns:h="http://www.w3.org/1999/xhtml">mischief()</h:script>',
        '<g onload="mischief()" ONCLICK="mischief()"/>',
        '<a href="javascript:mischief()"><rect/></a>',
        '<use x:href="data:image/svg+xml,mischief"/>',
        '<foreignObject><iframe src="mischief"/></foreignObject>',
        '<set attributeName="onload" to="mischief()"/>',
        '<g style="fill: URL( mischief.svg#a)" fill="u\\72l(mischief)"/>',
        '<style>@import "mischief";</style>',
        '<?xml-stylesheet href="mischief"?>',
    ],
)
def test_a_drawing_keeps_its_shapes_and_nothing_that_runs_or_loads(inside):
    kept = '<circle id="c" r="4" fill="url(#g)" /><style>.a{fill:red}</style>'
    clean = rebuilt(
        f'{kept}<use x:href="#c"/>{inside}', 'width="20mm" height="30" onload="mischief()"'
    )
    assert "mischief" not in clean
    assert f'{kept}<use href="#c" />' in clean
    assert 'viewBox="0 0 20 30"' in clean
    assert clean_svg(clean.encode(), "a.svg").content.decode() == clean


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ("<g>", "not valid SVG"),
        ('<image href="a.png"/>', "another picture inside"),
        ("<g>" * 5000 + "</g>" * 5000, "too many shapes"),
        ('<g id="a"><use href="#a"/></g>', "too many shapes"),
        (
            "".join(f'<g id="a{n}">' + f'<use href="#a{n + 1}"/>' * 9 + "</g>" for n in range(9)),
            "too many",
        ),
    ],
    ids=["broken", "picture", "deep", "loop", "multiplied"],
)
def test_a_drawing_that_cannot_be_made_harmless_is_refused(inside, message):
    with pytest.raises(BadInput, match=message):
        rebuilt(inside)


def test_entities_are_refused():
    with pytest.raises(BadInput, match="entities"):
        clean_svg('<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>'.encode("utf-16"), "a.svg")


@pytest.mark.parametrize("turns", [0, 1])
def test_a_slanted_photo_is_cut_to_the_board(turns):
    corners, colours = (each[turns:] + each[:turns] for each in (CORNERS, CORNER_COLOURS))
    flat = straightened(encoded(photo_of_a_board(), "JPEG"), corners)
    with Image.open(io.BytesIO(flat)) as image:
        near, far = 16, image.width - 16
        seen = [image.getpixel(at) for at in [(near, near), (far, near), (far, far), (near, far)]]
    assert seen == [pytest.approx(colour, abs=20) for colour in colours]


@pytest.mark.parametrize("corners", [CORNERS[::-1], [CORNERS[0]] * 4, CORNERS[::2] + CORNERS[1::2]])
def test_crossed_corners_are_refused(corners):
    with pytest.raises(BadInput, match="corners cross"):
        straightened(b"", corners)
