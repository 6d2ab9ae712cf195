import json
import shutil
import tomllib
from zipfile import ZipFile

import pytest

from controller.storage.journal import FILE_NAME
from tests.daemon.visitors import visiting
from tests.programs import ROOT

SAMPLES = ROOT / "tests/samples"
SECRET = "4711081542"


@pytest.fixture(autouse=True)
def journalctl(tmp_path, monkeypatch):
    """Takes the place of the machine's own, and says nothing until a test writes to it."""
    program = tmp_path / "bin" / "journalctl"
    program.parent.mkdir()
    program.write_text("#!/bin/sh\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent))
    return program


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(SAMPLES / "journal-1.sqlite3", tmp_path / "data" / FILE_NAME)
    return tmp_path / "data"


@pytest.fixture
def report(cli, tmp_path):
    """Writes a bundle, and gives its members as text."""

    def write(*flags):
        ran = cli("report", tmp_path / "bundle.zip", *flags)
        assert ran.code == 0, ran.err
        with ZipFile(tmp_path / "bundle.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    return write


async def test_a_running_table_s_bundle_tells_all_but_its_keys(start_daemon, cli, report, tmp_path):
    config = tmp_path / "table.toml"
    config.write_text(f'data_dir = "data"\n[phones]\npin = "{SECRET}"\ntable = "table"')
    daemon = start_daemon("--sim", "--log-level", "debug", config=config)
    async with visiting(daemon) as visitor:
        casey, ruth = await visitor.begin()
        assert await ruth.tap("search") == "not-your-turn"
        await visitor.move("casey", "cellar")
        await visitor.hears("move", "cellar")
        assert await casey.tap("search") is None
        daemon.wait_for("Journalled: search")
    members = report("--config", config)
    assert "Åsa moves to the cellar" in members["log.jsonl"]
    assert '"tags":["E0' in members["readers.jsonl"]
    assert json.loads(members["dropouts.json"]).keys() == {"readers", "tags"}
    assert json.loads(members["config.json"])["phones"] == {"pin": "***", "table": "table"}
    manifest = json.loads(members["manifest.json"])
    assert (manifest["notes"], len(manifest["games"])) == ([], 1)
    assert all(manifest["versions"][name] for name in ("hauntable", "python", "paho-mqtt"))
    stored = json.loads((daemon.data_dir / "keys.json").read_text())["secret"]
    keys = (SECRET, stored, daemon.host_key, casey.ticket["view_key"], casey.ticket["command_key"])
    assert [key for key in keys if key in "".join(members.values())] == []
    bundle = tmp_path / "bundle.zip"
    assert bundle.stat().st_mode & 0o777 == 0o600
    for flags in ([], ["--json"], ["--json", "--secrets"], ["--list"], ["--story", "--secrets"]):
        told = cli("replay", bundle, *flags)
        assert told == cli("replay", "--data-dir", daemon.data_dir, *flags)
        assert (told.code, "numskull" in told.out.lower()) == (0, "--secrets" in flags)


@pytest.mark.parametrize(
    "text",
    [
        '[phones]\npin = "{}"',
        "[phones]\n' PIN ' = {}",
        '[phones]\npinn = "{}"',
        '[phones]\n# pin = "{}"\nport = ',
        "[phones]\npin = “{}”",
        '[phones]\npin = """\n{}\n',
        'phones = {{ pin = "{}" }}',
        'phones = "{}"',
        '[phone]\npin = ["{}"]',
        '[phones.notify]\nmum = "ntfys://ntfy.sh/{}"',
        '[phones.notfy]\nmum = "ntfys://ntfy.sh/{}"',
        '[phones.notify]\n"ntfy://{}" = "mum"',
        "[phones.notify]\nntfy://ntfy.sh/{}?a=b",
        '[phones.broker]\nurl = "mqtt://me:{}@host"',
        '[phones.broker]\nurl = "me:a@b/{}@host"',
        '[phones.broker]\nurl = "mqtt://host"\npassword = "{}"',
    ],
)
def test_a_config_s_credential_stays_out_however_it_is_written(report, tmp_path, data, text):
    config = tmp_path / "table.toml"
    config.write_text('data_dir = "data"\n' + text.format(SECRET))
    members = report("--config", config)
    assert SECRET not in "".join(members.values())
    assert "data_dir" in members.get("config.json", "") + members.get("config.txt", "")
    assert "games/3.json" in members


def test_a_config_is_otherwise_whole(report):
    config = SAMPLES / "config-1.toml"
    shown = json.loads(report("--config", config, "--data-dir", "nowhere")["config.json"])
    written = tomllib.loads(config.read_text())
    assert shown | {"phones": None} == written | {"phones": None}


def test_what_is_missing_or_damaged_is_noted(report, tmp_path, data):
    (data / FILE_NAME).write_text("Scrambled by a dying SD card" * 40)
    members = report("--config", tmp_path / "none.toml", "--data-dir", data)
    manifest = json.loads(members["manifest.json"])
    assert [note.split(":")[0] for note in manifest["notes"]] == [
        "The config",
        "The journal",
        "The log",
    ]
    assert manifest["files"][FILE_NAME] == (data / FILE_NAME).stat().st_size


def test_under_systemd_the_log_is_journald_s(report, journalctl, data):
    journalctl.write_text(f'#!/bin/sh\necho "$* mqtt://me:{SECRET}@host"')
    members = report("--data-dir", data)
    assert "SYSLOG_IDENTIFIER=hauntable" in members["service.log"]
    assert "kernel" in members["kernel.log"]
    assert SECRET not in "".join(members.values())


def test_only_the_latest_games_go_in_and_no_file_is_overwritten(cli, report, tmp_path, data):
    assert "games/1.json" not in report("--data-dir", data, "--games", 2)
    ran = cli("replay", tmp_path / "bundle.zip", 1)
    assert (ran.code, ran.err) == (2, "There is no game 1: the bundle has games 2 to 3.\n")
    assert cli("report", tmp_path / "bundle.zip", "--data-dir", data).code == 2
    assert cli("report", tmp_path / "no" / "bundle.zip", "--data-dir", data).code == 2


def test_a_log_of_format_1_goes_in(report, data):
    shutil.copy(SAMPLES / "log-1.jsonl", data / "log.1.jsonl")
    assert json.loads(report("--data-dir", data)["log.jsonl"])["place"] == "cellar"


def test_an_empty_config_is_reported_as_it_is(report, data, tmp_path):
    (tmp_path / "table.toml").touch()
    assert report("--config", tmp_path / "table.toml", "--data-dir", data)["config.json"] == "{}"
