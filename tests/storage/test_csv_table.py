import pytest

from controller.storage.csv_table import NotCsv, read_table


def read(text):
    return read_table(text, lambda cells: {"name", "gear"} <= set(cells))


@pytest.mark.parametrize("separator", ",;\t|")
def test_the_header_decides_the_separator_and_rows_keep_their_lines(separator):
    text = 'Ours, all; of them\n\nname@gear\n@\n"Two\nlines"@ net\nname@gear\n"a,;|b"@torch\n'
    header, rows = read(text.replace("@", separator))
    assert header == (3, ["name", "gear"])
    assert rows == [(6, ["Two lines", "net"]), (8, ["a,;|b", "torch"])]


def test_text_without_the_header_holds_no_table():
    assert read("name,colour\nTroll,green") is None


def test_a_quote_that_never_ends_is_named_by_line():
    with pytest.raises(NotCsv, match="line 2: It is not CSV"):
        read('name,gear\n"' + "a" * 200_000)
