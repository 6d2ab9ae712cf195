"""What the pages need from a game's package in order to draw it."""

import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from controller.rules.art import CueStyle, picture_files, read_signs, seat_signs
from controller.rules.catalogue import DEFAULT_GAME, boxes, cue_styles
from controller.rules.game import Box

PAGE_FOLDER = Path("web", "static")
"""The only folder of a game's package whose files are served as they are."""


class GameAssets(Struct, frozen=True):
    """A game's art and cues, and the addresses of its page module if it has one.

    `pictures` holds the source of each SVG. They come all at once, so that no request tells which
    secret a phone is being shown. `race_from` is the game whose race screens are used if this
    one's page module has none.
    """

    pictures: Mapping[str, str]
    colours: Mapping[str, str]
    cues: Mapping[str, CueStyle]
    script: str | None
    styles: str | None
    race_from: str | None


def game_assets(game: Box) -> GameAssets:
    def address(name: str) -> str | None:
        is_there = (game.folder / PAGE_FOLDER / name).is_file()
        return f"/games/{quote(game.id, safe='')}/{name}" if is_there else None

    signs = {**seat_signs(game.seats), **read_signs(game.folder)}
    return GameAssets(
        pictures={
            thing: re.sub(r"\n\s*", " ", file.read_text("utf-8", errors="replace"))
            for thing, file in picture_files(game.folder).items()
        },
        colours={thing: sign.colour for thing, sign in signs.items()},
        cues=cue_styles(game.id),
        script=address("page.js"),
        styles=address("page.css"),
        race_from=DEFAULT_GAME if DEFAULT_GAME in boxes() else None,
    )
