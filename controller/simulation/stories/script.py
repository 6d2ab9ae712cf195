"""Reads a story file into stories, each a list of steps."""

import re
from typing import NamedTuple

from controller.rules.errors import BadInput

LONGEST_WAIT = 24 * 3600

_SECONDS = {"ms": 0.001, "s": 1.0, "m": 60.0, "min": 60.0}


class StoryLine(NamedTuple):
    number: int
    step: str
    words: tuple[str, ...]


class Story(NamedTuple):
    """`lines` begin with those that stand before the file's first story."""

    title: str
    number: int
    lines: tuple[StoryLine, ...]


def parse(text: str) -> list[Story]:
    shared: list[StoryLine] = []
    stories: list[tuple[str, int, list[StoryLine]]] = []
    for number, raw in enumerate(text.split("\n"), 1):
        if not (words := raw.partition("#")[0].split()):
            continue
        step, *rest = (word.lower() for word in words)
        if step == "story":
            stories.append((" ".join(words[1:]), number, []))
        else:
            (stories[-1][2] if stories else shared).append(StoryLine(number, step, tuple(rest)))
    return [Story(title, number, (*shared, *lines)) for title, number, lines in stories]


def duration(text: str) -> float:
    found = re.fullmatch(r"(\d{1,8}(?:[.,]\d{1,2})?)(ms|s|min|m)", text)
    seconds = float(found[1].replace(",", ".")) * _SECONDS[found[2]] if found else None
    if seconds is None or seconds > LONGEST_WAIT:
        raise BadInput(f"'{text}' is not a time to wait. Write 300ms or 20s, up to a day.")
    return seconds
