"""All that the host's page does to one game's folder. It blocks, so keep it off the core loop."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct

from controller.config.gamedata import pack_files, packs, pictures, saving
from controller.config.gamedata.loading import GameData, boards
from controller.config.gamedata.pack_library import LibraryOverview, PackLibrary
from controller.config.schema import Config, GameConfig
from controller.rules.catalogue import default_data
from controller.rules.errors import BadInput, Refused
from controller.rules.game import Data
from controller.server.http.request import Download, Request
from controller.storage import files

Fraction = Annotated[float, Meta(ge=0, le=1)]
Corners = Annotated[list[tuple[Fraction, Fraction]], Meta(min_length=4, max_length=4)]
Changes = dict[str, dict[str, Any]]


class EditorContents(Struct):
    data: Data
    defaults: Data
    has_photo: bool


class CheckResult(Struct):
    error: str = ""
    warnings: Sequence[str] = ()


class Editor:
    def __init__(self, config: Config, data: GameData, game: str) -> None:
        self._data = data
        self._game = game
        self._wired = config.games.get(game, GameConfig()).places
        self._photo = data.folder(game) / "photo.jpg"
        self.pictures_in_play: Sequence[str] = ()

    # Match my box

    def contents(self, _: Request) -> EditorContents:
        data = saving.stored(self._data, self._game)
        return EditorContents(data, default_data(self._game), self._photo.is_file())

    def check(self, request: Request) -> CheckResult:
        changes = request.json(Changes)
        try:
            data, warnings = saving.check_changes(self._data, self._game, changes)
        except BadInput as error:
            return CheckResult(str(error))
        return CheckResult("", [*warnings, *self._unwired(data)])

    def save(self, request: Request) -> EditorContents:
        saving.save(self._data, self._game, request.json(Changes))
        return self.contents(request)

    def photo(self, _: Request) -> Download:
        if not self._photo.is_file():
            raise Refused("not-found")
        return Download(self._photo.read_bytes(), "image/jpeg")

    def keep_photo(self, request: Request) -> Download:
        corners = Request(request.params.get("corners", "").encode()).json(Corners)
        photo = pictures.straightened(request.body, corners)
        self._photo.parent.mkdir(parents=True, exist_ok=True)
        files.write_atomically(self._photo, photo)
        return self.photo(request)

    def drop_photo(self, _: Request) -> None:
        self._photo.unlink(missing_ok=True)

    def _unwired(self, data: Data) -> list[str]:
        places = {place.id for board in boards(self._game, data) for place in board.places}
        if lost := ", ".join(f"'{place}'" for place in self._wired if place not in places):
            return [f"map.toml: the config has readers or lights for {lost}, which the map lacks."]
        return []

    # Monster packs

    @cached_property
    def _library(self) -> PackLibrary:
        return PackLibrary(self._data, self._game)

    def monsters(self, _: Request) -> LibraryOverview:
        return self._without_unused_pictures(self._library.refresh())

    def choose(self, request: Request) -> LibraryOverview:
        return self._library.choose(request.json(set[str]))

    def add_zip(self, request: Request) -> LibraryOverview:
        return self._add(request, pack_files.from_zip(request.body))

    def add_folder(self, request: Request) -> LibraryOverview:
        return self._add(request, pack_files.from_files(request.json(dict[str, bytes])))

    def remove_pack(self, request: Request) -> LibraryOverview:
        return self._without_unused_pictures(self._library.remove(request.params.get("id", "")))

    def _add(self, request: Request, members: Sequence[pack_files.PackFile]) -> LibraryOverview:
        pack = packs.read_pack(self._game, request.params.get("name", ""), members)
        return self._without_unused_pictures(self._library.add(pack))

    def _without_unused_pictures(self, overview: LibraryOverview) -> LibraryOverview:
        self._library.remove_unused_pictures(self.pictures_in_play)
        return overview
