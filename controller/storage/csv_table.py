"""Reads CSV as people and spreadsheets save it.

The separator and the header's line are found together: each separator is tried until one gives a
row that the caller recognises as its header. So titles, `sep=;` and empty rows do no harm.
"""

import csv
import io
from collections.abc import Callable, Iterator
from typing import NamedTuple

from controller.rules.errors import BadInput

SEPARATORS = ",;\t|"


class NotCsv(BadInput):
    """Its message begins with the line. The caller adds the file's name."""


class CsvRow(NamedTuple):
    """`line` is the row's last line in the file, counted from 1."""

    line: int
    cells: list[str]


class CsvTable(NamedTuple):
    """`rows` are those below the header, without empty ones and without copies of the header."""

    header: CsvRow
    rows: list[CsvRow]


def _single_spaced(cell: str) -> str:
    return " ".join(cell.split())


def read_table(
    text: str, is_header: Callable[[list[str]], bool], clean: Callable[[str], str] = _single_spaced
) -> CsvTable | None:
    """The table in `text`, or None if no row is a header. Every cell goes through `clean` first.

    Raises `NotCsv`.
    """
    for separator in SEPARATORS:
        rows = _rows(text, separator, clean)
        for row in rows:
            if is_header(row.cells):
                return CsvTable(row, [each for each in rows if each.cells != row.cells])
    return None


def _rows(text: str, separator: str, clean: Callable[[str], str]) -> Iterator[CsvRow]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for written in reader:
            if any(cells := [clean(cell) for cell in written]):
                yield CsvRow(reader.line_num, cells)
    except csv.Error as error:
        raise NotCsv(
            f"line {reader.line_num}: It is not CSV ({error}). Check its quotes."
        ) from error
