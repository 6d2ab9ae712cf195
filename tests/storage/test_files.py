import codecs
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.rules.errors import BadInput
from controller.storage import files

TEXT = 'name = "Spökjägarna"\nrooms = 12\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, mark, encoding, line_end):
    path = tmp_path / "map.toml"
    path.write_bytes(mark + TEXT.replace("\n", line_end).encode(encoding))
    assert files.read_text(path) == TEXT
    assert files.read_toml(path) == {"name": "Spökjägarna", "rooms": 12}


@pytest.mark.parametrize(
    "copied",
    [f"```toml\n{TEXT}```\n", TEXT.replace(" ", "\u00a0"), TEXT.replace("\n", "\u200b\n")],
)
def test_toml_reads_the_same_when_copied_from_a_page(copied):
    values = files.parse_toml(files.decode_text(copied.encode(), "f"), "f")
    assert values == {"name": "Spökjägarna", "rooms": 12}


def test_a_name_is_matched_as_it_looks():
    assert files.match("room", "\u200bKo\u0308ket\u00a0", ["köket"]) == "köket"


def test_what_is_no_text_file_is_named(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    (tmp_path / "huge").write_bytes(b"#" * (files.SIZE_LIMIT + 1))
    causes = {"picture": "not a text", "huge": "larger than 1024 KiB", "gone": "No such file"}
    for name, cause in causes.items():
        with pytest.raises(BadInput, match=f"{name}.*{cause}"):
            files.read_text(tmp_path / name)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("table = kitchen", "in quotes"),
        ("table = “kitchen”", "straight quotes"),
        ("https = True", "small letters"),
        ('folder = "C:\\games"', "single quotes"),
    ],
)
def test_a_slip_in_toml_gets_its_line_and_advice(line, advice):
    with pytest.raises(BadInput, match=f"table.toml.*line 2.*{advice}"):
        files.parse_toml(f"format = 1\n{line}\n", "table.toml")


def test_endless_nesting_is_refused():
    with pytest.raises(BadInput):
        files.parse_toml("a = " + "[" * 100_000, "table.toml")


@given(st.binary(max_size=60) | st.text('[]{}="\n\\a1.,', max_size=30).map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    try:
        values = files.parse_toml(files.decode_text(data, "f"), "f")
    except BadInput as error:
        values = {"refused": str(error)}
    assert isinstance(values, dict)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "keys.json"
    files.write_atomically(path, "old", private=True)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        files.write_atomically(path, "new")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"
    assert path.stat().st_mode & 0o777 == 0o600
