"""A bundle is someone else's file."""

import json
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from controller.tools.report import bundle
from tests.programs import ROOT

SAMPLES = ROOT / "tests/samples"
SAMPLE = SAMPLES / "report-1.zip"
GAME = "games/3.json"

with ZipFile(SAMPLE) as sample:
    MEMBERS = {name: sample.read(name) for name in (bundle.MANIFEST, GAME)}


@pytest.fixture
def replay(cli, tmp_path):
    """Replays the sample with some members replaced."""

    def run(changes, *flags, method=ZIP_DEFLATED):
        with ZipFile(tmp_path / "changed.zip", "w", method) as archive:
            for name, data in (MEMBERS | changes).items():
                if data is not None:
                    archive.writestr(name, data)
        return cli("replay", tmp_path / "changed.zip", *flags)

    return run


@pytest.mark.parametrize(
    ("name", "journal"), [("report-1", "journal-1"), ("report-2", "journal-2")]
)
def test_each_game_of_each_format_replays_as_it_was_played(cli, name, journal):
    expected = json.loads((SAMPLES / f"{journal}.expected.json").read_text())
    numbers = range(1, len(expected) + 1)
    told = [json.loads(cli("replay", SAMPLES / f"{name}.zip", n, "--json").out) for n in numbers]
    assert [{"winner": each["winner"], "digest": each["digest"]} for each in told] == expected


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({bundle.MANIFEST: '{"format": 99}'}, "newer Hauntable"),
        ({bundle.MANIFEST: None}, "holds no manifest.json"),
        ({GAME: None}, f"holds no {GAME}"),
        ({GAME: '{"x":' + "[" * 100_000}, "damaged"),
        ({GAME: MEMBERS[GAME].replace(b"finders-creepers", b"chess")}, "no game 'chess'"),
        ({f"padding/{n}": "" for n in range(bundle.MOST_MEMBERS)}, "more than 200 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bundle_that_cannot_be_used_gets_one_line(replay, changes, complaint):
    ran = replay(changes)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert complaint in ran.err


def test_a_member_that_swells_is_refused_in_bounded_memory(replay):
    swelling = {GAME: b" " * 8 * bundle.MEMBER_BYTES}
    assert "another method" in replay({}, method=ZIP_BZIP2).err
    tracemalloc.start()
    try:
        assert "unpacks to more than 8 MiB" in replay(swelling).err
        assert tracemalloc.get_traced_memory()[1] < bundle.BUNDLE_BYTES + bundle.MEMBER_BYTES
    finally:
        tracemalloc.stop()


def test_a_file_that_is_too_large_cut_short_or_missing_gets_one_line(cli, tmp_path):
    path = tmp_path / "bundle.zip"
    assert "No such file" in cli("replay", path).err
    path.write_bytes(SAMPLE.read_bytes()[:-100])
    assert "not a whole zip file" in cli("replay", path).err
    with path.open("ab") as file:
        file.truncate(bundle.BUNDLE_BYTES + 1)
    assert "larger than 32 MiB" in cli("replay", path).err


def test_a_name_in_a_bundle_cannot_steer_the_terminal(replay):
    changes = {name: data.replace("Åsa".encode(), rb"\u001b[2J") for name, data in MEMBERS.items()}
    assert r"\x1b[2J" in replay(changes).out


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(min(len(value), 6)):
            yield from leaves(value[key], (*path, key))
    yield from [path] if path else ()


PATHS = [path for path in leaves(json.loads(MEMBERS[GAME])) if "data" not in path[:-2]]
VALUES = st.sampled_from([None, -1, 1e300, "", "x", "undo", "end", "fault", [], ["x"], {}, True])


@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(PATHS), VALUES)
def test_no_change_to_a_game_gives_a_traceback(replay, path, value):
    account = inner = json.loads(MEMBERS[GAME])
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    ran = replay({GAME: json.dumps(account)}, "--secrets")
    assert ran.code == 0 or ran.err.count("\n") == 1
