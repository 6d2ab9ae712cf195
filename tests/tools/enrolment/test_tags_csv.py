import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.config.tag_registry import TagRegistry
from controller.referee.observation import Piece
from controller.rules.errors import BadInput
from controller.tools.enrolment.tags_csv import (
    export_tags,
    import_tags,
    parse_uid,
    show_uid,
    unreadable_warnings,
)
from tests.programs import ROOT
from tests.tools.enrolment.fixtures import GAME, needs, tagged, uids

SAMPLE = ROOT / "tests/samples/tags-1.csv"
TEXT = SAMPLE.read_text()
SLIX = "E004010812345678"
TAGS = TagRegistry(
    {
        GAME: {SLIX: Piece("casey"), "04123456789012": Piece("spell-book", 2)},
        "spokjagarna": {SLIX: Piece("red"), "1234E567": Piece("ghost")},
    }
)
NONE = TagRegistry()


def imported(text, registry=NONE):
    return import_tags(registry, text, "tags.csv", GAME, needs)[0]


def test_the_sample_of_format_1_opens_and_is_what_is_exported():
    assert imported(TEXT) == TAGS
    assert export_tags(TAGS).splitlines() == TEXT.splitlines()


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("spokjagarna", "Spökjägarna").encode("cp1252"),
        TEXT.replace(",", "\t").encode("utf-16"),
        TEXT.upper().encode(),
        TEXT.replace(",", " , ").replace("spell-book", "Spell  Book").encode(),
        TEXT.replace("\n", "\n\n,,,,\n").encode(),
        ("sep=;\n" + TEXT.replace(",", ";")).encode(),
        ('"Our tags; kind of, uid"\n\n' + TEXT).encode(),
        TEXT.replace("\n", ",a note\n").replace(",2,", ",2.0,").encode(),
        TEXT.replace("ghost", "Spöke").replace("E0:04:01:08:12:34:56:78", f'="{SLIX}"').encode(),
        (TEXT + TEXT).encode(),
        (TEXT + f"uid,kind\n{SLIX},casey\n").encode(),
        f"```csv\n{TEXT}```".replace("spokjagarna", "Spo\u0308kja\u0308garna").encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(cli, tmp_path, saved):
    (tmp_path / "tags.csv").write_bytes(saved)
    ran = cli("enrol", "--data-dir", tmp_path / "data", "--import", tmp_path / "tags.csv")
    assert (ran.out, TagRegistry.load(tmp_path / "data")) == ("4 tags were imported.\n", TAGS)


@pytest.mark.parametrize(
    ("written", "uid"),
    [
        ("e0:04:01:08:12:34:56:78", SLIX),
        ("E0 04 01 08 12 34 56 78", SLIX),
        ("E0-04-01-08-12-34-56-78", SLIX),
        ("78:56:34:12:08:01:04:E0", SLIX),
        ("0xE0 0x04 0x01 0x08 0x12 0x34 0x56 0x78", SLIX),
        ("0xe004010812345678", SLIX),
        ("E0563412080104E0", "E0040108123456E0"),
        ("E0040108123456E0", "E0040108123456E0"),
        ("04 1e 23 45", "041E2345"),
        ("12345678", "12345678"),
    ],
)
def test_uids_as_reader_apps_show_them(written, uid):
    assert parse_uid(written) == uid
    assert parse_uid(show_uid(uid)) == uid


@pytest.mark.parametrize(
    "written",
    ["4.12346E+12", "4,12346E+12", "4123456789012", "12345678.0", "123456E+78", "12,345,678"],
)
def test_a_uid_that_a_spreadsheet_made_a_number_of_is_named(written):
    with pytest.raises(BadInput, match=r"tags.csv: line 2: .* is a number.*spreadsheet"):
        imported(f"kind;uid\nnet;{written}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("net,AABBCCDD", "No row names the columns"),
        ("kind,uid\n", "lists no tag"),
        ("kind,uid,UID\n", "line 1: Two columns are called uid"),
        ("kind,uid\n\nnett,AABBCCDD", "line 3: .* 'nett'. Did you mean 'net'"),
        ("game,kind,uid\nchess,net,AABBCCDD", "line 2: There is no game 'chess'"),
        ("game,kind,uid\n,net,AABBCCDD", "line 2: It has no game"),
        ("kind,uid\nnet", "line 2: It has no uid"),
        ("kind,uid\nnet,AABBCC", "line 2: 'AABBCC' is no UID"),
        ("kind,uid\nnet,AA04010812345678", "line 2: .* is no UID"),
        ("kind,uid\nnet,4,12E+12", "line 2: It has more cells"),
        ("kind,number,uid\nnet,0,AABBCCDD", "line 2: The number is '0'"),
        ("kind,uid,format\nnet,AABBCCDD,1\nTotal,,4", "line 3: It has no uid"),
        ("kind,uid,format\nnet,AABBCCDD,2", "line 2: It has format 2"),
        ("kind,uid\nnet,AABBCCDD\ntorch,aa:bb:cc:dd", "line 3: The tag AA:BB:CC:DD is on line 2"),
        ("kind,number,uid\nnet,1,AABBCCDD\nnet,1,AABBCCEE", "line 3: The net 1 is on line 2"),
        ("kind,uid\nruth,AABBCCDD\nruth,AABBCCEE", "line 3: That is one ruth more"),
        pytest.param("kind,uid\nnet," + "A" * 200_000, "It is not CSV", id="endless"),
    ],
)
def test_what_is_wrong_is_named_with_its_line(text, message):
    with pytest.raises(BadInput, match=f"^tags.csv: .*{message}.* Nothing was imported.$"):
        imported(text)


@pytest.mark.parametrize("written", ["0012345678", "3735928559", "123456789"])
def test_a_usb_readers_decimal_number_is_not_blamed_on_a_spreadsheet(written):
    with pytest.raises(BadInput, match=r"as USB card readers type.*phone's NFC app"):
        parse_uid(written)


@pytest.mark.parametrize(
    ("uid", "chips", "why"),
    [
        ("04:A1:B2:C3:D4:E5:80", {"pn5180"}, "Use ICODE SLIX tags"),
        ("04:A1:B2:C3:D4:E5:80", {"pn5180", "pn532"}, None),
        ("04:A1:B2:C3:D4:E5:80", set(), None),
        (show_uid(SLIX), {"mfrc522"}, "Use NTAG or MIFARE tags"),
        (show_uid(SLIX), {"pn5180"}, None),
        ("88:04:A1:B2", {"mfrc522"}, "only the start of a longer UID"),
        ("08:12:34:56", set(), "a random ID"),
        ("08:12:34:56:78:9A:BC", {"mfrc522"}, None),
    ],
)
def test_a_tag_that_the_table_can_never_read_is_imported_and_named(uid, chips, why):
    after = imported(f"kind,uid\nnet,{uid}")
    warnings = unreadable_warnings(NONE, after, chips)
    assert [uid in each and why in each for each in warnings] == [True] * bool(why)
    assert unreadable_warnings(after, after, chips) == []


def test_the_command_prints_that_warning(cli, tmp_path):
    (tmp_path / "table.toml").write_text('data_dir = "data"\n[bridges.board]\nantennas = 1')
    (tmp_path / "tags.csv").write_text("kind,uid\nnet,04A1B2C3D4E580")
    ran = cli("enrol", "--config", tmp_path / "table.toml", "--import", tmp_path / "tags.csv")
    assert ran.out.startswith("One tag was imported.\nThe table can never read 04:A1:B2")


def test_pieces_that_the_file_leaves_out_keep_their_tags():
    text = "kind,number,uid\nnet,,AABBCCDD\nnet,1,AABBCCEE"
    pieces = imported(text, tagged("net", "ruth")).pieces(GAME)
    assert (pieces["AABBCCEE"], pieces["AABBCCDD"]) == (Piece("net", 1), Piece("net", 2))
    assert pieces.keys() - {"AABBCCDD", "AABBCCEE"} == {*uids("net")[2:], *uids("ruth")}


@pytest.mark.parametrize("kind", ["=1+1", "+1", "-a", "@sum(a1)", "\t=1"])
def test_no_cell_of_an_export_is_a_formula(kind):
    registry = TagRegistry({GAME: {SLIX: Piece(kind)}})
    cells = [cell for row in csv.reader(io.StringIO(export_tags(registry))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))]
    assert imported(export_tags(registry), registry) == registry


@given(st.lists(st.sampled_from([*',;"\n 1²', "net", "AABBCCDD", "uid", "kind", "E+"])))
def test_any_rows_are_imported_or_refused(parts):
    try:
        registry = imported("kind,uid,number\n" + "".join(parts))
    except BadInput as error:
        assert str(error).startswith("tags.csv: ")  # noqa: PT017
    else:
        assert imported(export_tags(registry)) == registry
