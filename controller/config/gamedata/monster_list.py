"""A pack's list of monsters, from a spreadsheet's CSV or from TOML."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from controller.rules.errors import BadInput
from controller.storage import files, versioned
from controller.storage.versioned import Document, Format

FORMAT = Format[Document](1)
HEADINGS = {
    "name": ("name", "names", "monster", "monsters", "monstername", "namn"),
    "gear": ("gear", "combo", "utrustning"),
    "picture": ("picture", "pictures", "image", "bild"),
}


class MonsterRow(NamedTuple):
    """A monster as it was written. `at` is where, for messages."""

    at: str
    name: str
    gear: Sequence[str]
    picture: str


class MonsterList(NamedTuple):
    title: str
    rows: list[MonsterRow]


class _Monster(Struct, forbid_unknown_fields=True):
    name: str
    gear: list[str]
    picture: str = ""


class _MonsterListFile(Struct, forbid_unknown_fields=True):
    format: int
    monsters: list[_Monster]
    name: str = ""


def read_listing(content: bytes, name: str) -> MonsterList:
    text = files.decode_text(content, name)
    return _from_toml(text, name) if name.lower().endswith(".toml") else _from_csv(text, name)


def _from_toml(text: str, name: str) -> MonsterList:
    values = files.parse_toml(text, name)
    file = versioned.load_toml(values, FORMAT, _MonsterListFile, name)
    rows = [
        MonsterRow(f"{name}, monster {number}", each.name, each.gear, each.picture)
        for number, each in enumerate(file.monsters, 1)
    ]
    return MonsterList(file.name, rows)


def _from_csv(text: str, name: str) -> MonsterList:
    # The right delimiter is the one that makes a row of headings.
    for delimiter in ",;\t|":
        rows = _rows(text, delimiter, name)
        for _, cells in rows:
            if any(cells[1:]) and files.plain(cells[0]) == "format":
                FORMAT.check(cells[1], name)
            columns = [_column(cell) for cell in cells]
            if "name" in columns and "gear" in columns:
                found = (_monster(at, columns, row) for at, row in rows if row != cells)
                return MonsterList("", list(found))
    raise BadInput(f"{name} has no headings. Begin with the row: name, gear 1, gear 2, gear 3")


def _rows(text: str, delimiter: str, name: str) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells):
                yield f"{name}, row {reader.line_num}", cells
    except csv.Error:
        raise BadInput(f"{name}, row {reader.line_num} is not CSV. Check its quotes.") from None


def _column(heading: str) -> str:
    word = re.sub(r"[\W\d_]", "", heading.lower())
    return next((column for column, words in HEADINGS.items() if word in words), heading and "?")


def _monster(at: str, columns: Sequence[str], cells: Sequence[str]) -> MonsterRow:
    if columns.count("gear") == 1:
        # One heading, merged in the spreadsheet, may stand over all the gear.
        after = columns.index("gear") + 1
        spanned = len(list(takewhile(lambda each: each == "", columns[after:])))
        spanned += len(cells) if after + spanned == len(columns) else 0
        columns = [*columns[:after], *["gear"] * spanned, *columns[after + spanned :]]

    def under(wanted: str) -> list[str]:
        return [cell for column, cell in zip(columns, cells, strict=False) if column == wanted]

    gear = [each.strip() for cell in under("gear") for each in re.split(r"[,;+/&]", cell)]
    name, picture = (next(filter(None, under(column)), "") for column in ("name", "picture"))
    return MonsterRow(at, name, list(filter(None, gear)), picture)
