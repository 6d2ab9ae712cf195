"""What docs/public.md promises. Removing or renaming any of it fails here, and adding does not."""

import json
import re
import shutil
import ssl
import tomllib
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection

import pytest

from controller.rules.catalogue import ENTRY_POINT_GROUP
from controller.rules.game import Box, Game
from controller.tools.doctor.findings import Finding
from firmware_bridge import protocol
from tests import surface
from tests.daemons import PATIENCE
from tests.programs import ROOT

PROMISED = tomllib.loads((ROOT / "tests/public.toml").read_text("utf-8"))
SAMPLES = ROOT / "tests/samples"


def broken(promised, offered):
    """The promised names that are gone."""
    gone = [key for key in promised if key not in offered]
    return gone + [
        f"{key}: {name}"
        for key in promised.keys() & offered.keys()
        for name in promised[key]
        if name not in offered[key]
    ]


def still_fits(promised, parameters):
    """Whether a call that was written for the promised parameters works with today's."""
    kept, added = parameters[: len(promised)], parameters[len(promised) :]
    same = len(kept) == len(promised) and all(
        now in (then, then.removesuffix("!")) for then, now in zip(promised, kept, strict=True)
    )
    return same and not any(name.endswith("!") for name in added)


def test_a_rename_breaks_a_promise_and_an_addition_does_not():
    assert broken({"run": ["--a"]}, {"run": ["--b", "--a"], "new": []}) == []
    assert broken({"run": ["--a"], "old": []}, {"run": ["--b"]}) == ["old", "run: --a"]
    assert still_fits(["a!", "b!"], ["a!", "b", "c"])
    for changed in (["a!"], ["b", "a!"], ["a!", "b!"], ["a!", "b", "c!"]):
        assert not still_fits(["a!", "b"], changed)


@pytest.mark.parametrize("part", ["commands", "config", "topics", "payloads", "serial", "games"])
def test_no_name_is_gone(part):
    assert broken(PROMISED[part], dict(getattr(surface, part)())) == []


def test_a_game_that_was_written_for_the_interface_still_fits_it():
    promised, offered = PROMISED["interface"], dict(surface.interface())
    assert promised.keys() <= offered.keys()
    assert [name for name in promised if not still_fits(promised[name], offered[name])] == []
    needed = {f"game.{c.__name__}.{call}" for c in (Box, Game) for call in c.__abstractmethods__}
    assert needed <= promised.keys()


def test_the_entry_point_group_the_files_of_a_package_and_the_make_targets():
    manual = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    offered = {
        "entry point groups": [ENTRY_POINT_GROUP],
        "files": [name for name in PROMISED["package"]["files"] if name.split("/")[-1] in manual],
        "make targets": re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text("utf-8"), re.M),
    }
    assert broken(PROMISED["package"], offered) == []


def test_a_frame_of_the_first_serial_protocol_is_written_as_it_was():
    assert protocol.encode(1, "HELLO", 1) == b"$01 HELLO 1*E55E\n"


def test_exit_codes(cli, tmp_path):
    story = tmp_path / "a.story"
    codes = []
    for expectation in ("turn red", "turn blue", "nonsense red"):
        story.write_text(f"game spokjagarna\nseats red blue\nstory A\nexpect {expectation}")
        codes.append(cli("story", story).code)
    assert codes == [0, 1, 2]
    for command in PROMISED["commands"]:
        assert (cli(command, "--help").code, cli(command, "--no-such-flag").code) == (0, 2)
    assert cli("--version").out.startswith("hauntable 1.")


def test_json_keys(cli, tmp_path):
    def printed(*arguments):
        return json.loads(cli(*arguments, "--json").out)

    shutil.copy(SAMPLES / "journal-1.sqlite3", tmp_path / "journal.sqlite3")
    games = printed("replay", "--list", "--data-dir", tmp_path)
    told = [printed("replay", game["number"], "--data-dir", tmp_path) for game in games]
    offered = {
        "simulate": printed("simulate", "--game", "spokjagarna"),
        "replay": told[0],
        "replay.lines": {key for game in told for line in game["lines"] for key in line},
        "replay --list": games[0],
        "doctor.findings": Finding.__struct_encode_fields__,
    }
    assert broken(PROMISED["json"], offered) == []


def is_served(connection, route):
    """Asked with a method that no route has, the server names those that the path takes."""
    method, path = route.split()
    connection.request("TRACE", path)
    with connection.getresponse() as answer:
        answer.read()
        return method in answer.headers.get("Allow", "").split(",")


def test_a_simulated_tables_routes(start_daemon):
    with closing(HTTPConnection("127.0.0.1", start_daemon().port, PATIENCE)) as server:
        assert [
            each for each in PROMISED["routes"]["simulated"] if not is_served(server, each)
        ] == []
        assert not is_served(server, "PUT /healthz")


def test_the_further_routes_of_a_real_table_with_https(start_daemon, tmp_path):
    (config := tmp_path / "table.toml").write_text("[phones]\nhttps = true")
    port = start_daemon(config=config).port
    with closing(HTTPConnection("127.0.0.1", port, PATIENCE)) as plain:
        plain.request("GET", "/certificate")
        trust = ssl.create_default_context(cadata=plain.getresponse().read())
    with closing(HTTPSConnection("127.0.0.1", port, timeout=PATIENCE, context=trust)) as server:
        assert [each for each in PROMISED["routes"]["real"] if not is_served(server, each)] == []


def test_each_sample_of_a_stored_format_is_listed_and_is_named_by_a_test():
    listed = re.findall(r"`tests/samples/([^`/]+)/?`", (ROOT / "docs/public.md").read_text("utf-8"))
    samples = [path.name for path in SAMPLES.iterdir() if ".expected." not in path.name]
    assert sorted(listed) == sorted(samples)
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("*.py"))
    assert [name for name in samples if name.partition(".")[0] not in tests] == []
