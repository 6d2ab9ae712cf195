"""A monster pack: a list of names and combos, and the pictures beside it."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from zlib import crc32

import tomli_w
from msgspec import Struct

from controller.config.gamedata import limits, pack_files
from controller.config.gamedata.monster_list import FORMAT, MonsterRow, read_listing
from controller.config.gamedata.pack_files import PackFile
from controller.config.gamedata.pictures import CleanPicture, portrait
from controller.config.gamedata.svg import clean_svg
from controller.rules.catalogue import box, boxes, default_data, unknown
from controller.rules.errors import BadInput
from controller.storage import files, validate
from controller.texts import LANGUAGES, Wording

LISTS = (".csv", ".tsv", ".toml")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
SLUG_LENGTH = 22


class PackRules(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's `art/packs.toml`. A game that has one keeps its monsters in `monsters.toml`."""

    gear: str
    combo: int


class Monster(NamedTuple):
    id: str
    name: str
    gear: tuple[str, ...]
    picture: CleanPicture | None


class Pack(NamedTuple):
    id: str
    title: str
    monsters: list[Monster]
    warnings: list[str]


@cache
def pack_rules(game: str) -> PackRules | None:
    file = box(game).folder / "art" / "packs.toml"
    return validate.convert(files.read_toml(file), PackRules, str(file)) if file.exists() else None


def is_pack(path: Path) -> bool:
    """Whether `check_pack` is the one to judge `path`."""
    if path.is_dir() or path.suffix.lower() in (".zip", ".csv", ".tsv"):
        return True
    # A game's own monsters.toml gives each monster an id, and a pack's list gives none.
    monsters = {files.plain(key): each for key, each in files.read_toml(path).items()}
    listed = monsters.get("monsters")
    entries = [each for each in listed if isinstance(each, dict)] if type(listed) is list else []
    return bool(entries) and not any("id" in map(files.plain, each) for each in entries)


def check_pack(path: Path, game: str | None = None) -> Pack:
    """The pack in a folder or a zip, or that of a list with the pictures beside it."""
    game = game or next(filter(pack_rules, boxes()))
    try:
        if path.is_file() and path.suffix.lower() in LISTS:
            return read_pack(game, path.absolute().parent.name, pack_files.around(path, PICTURES))
        title = path.resolve().name if path.is_dir() else path.stem
        return read_pack(game, title, pack_files.from_path(path))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def read_pack(game: str, title: str, members: Sequence[PackFile]) -> Pack:
    """`title` is the name of the zip or the folder, for a list that gives none."""
    rules = pack_rules(game)
    if rules is None:
        raise BadInput(f"{game} takes no monster packs. Pick another game.")
    file = _the_list(members)
    listing = read_listing(file.read(limits.LIST_BYTES), file.path.name)
    if not 0 < len(listing.rows) <= limits.PACK_MONSTERS:
        count = f"{len(listing.rows)} monsters"
        raise BadInput(f"{file.path.name} has {count}. List 1 to {limits.PACK_MONSTERS}.")
    title = _tidy(listing.title or title)[: limits.NAME_LENGTH].strip() or "Monsters"
    pack = Pack(slug(title), title, [], [])
    gear = _gear_names(game, rules)
    pictures = [member for member in members if member.path.suffix.lower() in PICTURES]
    for row in listing.rows:
        try:
            monster = Monster(*_identity(row, pack), _combo(row, gear, rules), None)
            found = _find_picture(row, pictures)
            pack.monsters.append(monster._replace(picture=found and _picture(found)))
        except BadInput as error:
            raise BadInput(f"{row.at}: {error}") from error
        if found is None:
            pack.warnings.append(f"{monster.name} has no picture. Add one with the same name.")
    return pack


def as_zip(pack: Pack) -> bytes:
    """The pack with its pictures made small: what is kept of an upload."""
    file = io.BytesIO()
    rows = [
        {"name": name, "gear": gear} | ({"picture": picture.name} if picture else {})
        for _, name, gear, picture in pack.monsters
    ]
    with zipfile.ZipFile(file, "w") as archive:
        listing = {"format": FORMAT.current, "name": pack.title, "monsters": rows}
        archive.writestr("monsters.toml", tomli_w.dumps(listing))
        for picture in dict.fromkeys(each.picture for each in pack.monsters if each.picture):
            archive.writestr(picture.name, picture.content)
    return file.getvalue()


def slug(name: str) -> str:
    """A part of an id. Names that differ by more than case and punctuation get different ones."""
    words = re.sub(r"[\s_'’.,!-]+", "-", name.lower()).strip("-")
    bare = "".join(c for c in unicodedata.normalize("NFD", words) if not unicodedata.combining(c))
    latin = "-".join(re.findall(r"[a-z0-9]+", bare))[:SLUG_LENGTH].strip("-")
    if latin and latin == words:
        return latin
    return f"{latin}-{crc32(words.encode()) & 0xFFFFFF:06x}".strip("-")


def _tidy(name: str) -> str:
    """On one line, without control or text-direction characters. Emoji keep their joiner."""
    line = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(c for c in line if c == "\u200d" or c.isprintable()).strip()


def _key(name: str) -> str:
    return re.sub(r"[\s_'’.,!-]", "", _tidy(name).lower())


def _the_list(members: Sequence[PackFile]) -> PackFile:
    lists = [member for member in members if member.path.suffix.lower() in LISTS]
    if not lists:
        raise BadInput("There is no list of monsters. Save the spreadsheet as CSV, and add that.")
    if len(lists) > 1:
        raise BadInput(f"Both {lists[0].path} and {lists[1].path} may be the list. Keep only one.")
    return lists[0]


def _identity(row: MonsterRow, pack: Pack) -> tuple[str, str]:
    name = _tidy(row.name)
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise BadInput(f"Give the monster a name of 1 to {limits.NAME_LENGTH} letters.")
    monster = f"{pack.id}-{slug(name)}"
    if any(other.id == monster for other in pack.monsters):
        raise BadInput(f"There is a monster called '{name}' already. Rename one of them.")
    return monster, name


def _gear_names(game: str, rules: PackRules) -> dict[str, str]:
    """The id of each kind of gear, by that id and by its name in each language."""
    kinds: Any = default_data(game)
    for key in rules.gear.split("."):
        kinds = kinds[key]
    names = {Wording(game, each).name(kind).lower(): kind for each in LANGUAGES for kind in kinds}
    return names | {kind: kind for kind in kinds if _key(kind) not in map(_key, names)}


def _combo(row: MonsterRow, names: Mapping[str, str], rules: PackRules) -> tuple[str, ...]:
    kinds = {_key(name): kind for name, kind in names.items()}
    for written in row.gear:
        if _key(written) not in kinds:
            raise unknown("gear", _tidy(written).lower()[: limits.NAME_LENGTH], names)
    if len(row.gear) != rules.combo:
        raise BadInput(f"'{_tidy(row.name)}' has {len(row.gear)} gear. Give it {rules.combo}.")
    return tuple(kinds[_key(written)] for written in row.gear)


def _find_picture(row: MonsterRow, pictures: Sequence[PackFile]) -> PackFile | None:
    """The picture that the row names, with or without its suffix, or else the monster's name."""
    written = PurePosixPath(row.picture.replace("\\", "/")).name
    wanted = _key(written or row.name)
    found = [each for each in pictures if _key(each.path.name) == wanted]
    found = found or [each for each in pictures if _key(each.path.stem) == wanted]
    if len(found) > 1:
        raise BadInput(f"Both {found[0].path} and {found[1].path} fit. Keep only one.")
    if written and not found:
        raise _no_picture(_tidy(written), (each.path.name for each in pictures))
    return found[0] if found else None


def _no_picture(name: str, known: Iterable[str]) -> BadInput:
    if PurePosixPath(name).suffix.lower() not in ("", *PICTURES):
        return BadInput(f"{name} is of a kind that cannot be shown. Save it as PNG or JPEG.")
    if some := list(known):
        return unknown("picture", name, some)
    return BadInput(f"There is no picture '{name}'. Add it along with the list.")


def _picture(member: PackFile) -> CleanPicture:
    if member.path.suffix.lower() == ".svg":
        return clean_svg(member.read(limits.SVG_BYTES), member.path.name)
    return portrait(member.read(limits.PICTURE_BYTES), member.path.name)
