"""Rebuilds an uploaded SVG from its shapes alone: no script, and nothing loaded from elsewhere."""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from controller.config.gamedata import limits
from controller.config.gamedata.pictures import CleanPicture
from controller.rules.errors import BadInput
from controller.storage import files

SVG = "http://www.w3.org/2000/svg"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
SHAPES = frozenset((
    "g", "defs", "use", "symbol", "style", "path", "rect", "circle", "ellipse", "line", "polyline",
    "polygon", "text", "tspan", "linearGradient", "radialGradient", "stop", "clipPath", "mask",
))  # fmt: skip
DEEPEST = 40
_LOADS = re.compile(r"url\((?!\s*['\"]?#)|image-set|[@\\]", re.IGNORECASE)


def clean_svg(content: bytes, name: str) -> CleanPicture:
    text = files.decode_text(content, name)
    advice = "Export it as plain SVG, or as PNG."
    if "<!ENTITY" in text:
        raise BadInput(f"{name} defines entities. {advice}")
    try:
        root = fromstring(text.strip())
    except ParseError as error:
        raise BadInput(f"{name} is not valid SVG: {error}. {advice}") from None
    if _tag(root) != "svg":
        raise BadInput(f"{name} is not an SVG drawing. {advice}")
    if any(_tag(each) == "image" for each in root.iter()):
        raise BadInput(f"{name} has another picture inside it. Export it as PNG.")
    clean = _rebuilt(root, name, 0)
    _check_size(clean, name)
    size = [re.match(r"[\d.]*", clean.attrib.pop(side, "")) for side in ("width", "height")]
    width, height = (found[0] if found and found[0] else "100" for found in size)
    clean.attrib = {"viewBox": f"0 0 {width} {height}", **clean.attrib, "xmlns": SVG}
    return CleanPicture(tostring(clean, "unicode").encode(), ".svg")


def _tag(element: Element) -> str:
    return element.tag.removeprefix(f"{{{SVG}}}")


def _rebuilt(element: Element, name: str, depth: int) -> Element:
    if depth > DEEPEST:
        raise _too_intricate(name)
    clean = Element(_tag(element))
    for key, value in element.items():
        if key in ("href", XLINK_HREF):
            if value.startswith("#"):
                clean.set("href", value)
        elif re.fullmatch(r"(?!(?i:on))[a-zA-Z][\w-]*", key) and not _LOADS.search(value):
            clean.set(key, value)
    if clean.tag == "style":
        clean.text = "" if _LOADS.search(element.text or "") else element.text
        return clean
    clean.text, clean.tail = element.text, element.tail
    clean.extend([_rebuilt(each, name, depth + 1) for each in element if _tag(each) in SHAPES])
    return clean


def _check_size(root: Element, name: str) -> None:
    """Counts each shape as often as it is drawn, since `use` can multiply a few into millions."""
    named: dict[str, list[Element]] = {}
    for each in root.iter():
        named.setdefault(f"#{each.get('id')}", []).append(each)
    waiting = [root]
    for _ in range(limits.SVG_SHAPES):
        element = waiting.pop()
        waiting += [*element, *named.get(element.get("href", ""), ())]
        if not waiting:
            return
        if len(waiting) > limits.SVG_SHAPES:
            break
    raise _too_intricate(name)


def _too_intricate(name: str) -> BadInput:
    return BadInput(f"{name} has too many shapes. Export it as PNG.")
