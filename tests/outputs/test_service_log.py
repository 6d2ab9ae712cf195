import io
import json
import logging
import os
import subprocess

import pytest
import structlog

from controller.config.schema import LogConfig
from controller.outputs.log.journald import is_journal
from controller.outputs.log.service_log import FILE_NAMES, ServiceLog
from controller.storage.rolling_file import HALF_LIMIT
from tests.daemons import until
from tests.programs import need

log = structlog.get_logger()


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    installed = []

    def install(stream=None, socket=tmp_path / "none", **settings):
        stream = stream or io.StringIO()
        installed.append(ServiceLog(LogConfig(**settings), stream, str(socket)))
        installed[-1].install()
        return installed[-1], stream

    yield install
    for each in installed:
        each.close()


def test_json_has_a_line_s_fields(install):
    _, stream = install(style="json")
    log.info("Casey searches", game=3, turn=7, seat="casey", place=None)
    line = json.loads(stream.getvalue())
    assert line.pop("time")
    assert line == {
        "level": "info",
        "message": "Casey searches",
        "game": 3,
        "turn": 7,
        "seat": "casey",
    }


def test_only_a_terminal_gets_colour(install):
    for stream, has_colour in ((Terminal(), True), (io.StringIO(), False)):
        install(stream)
        log.warning("A fault", place="attic")
        assert ("\x1b[33m" in stream.getvalue()) == has_colour
        assert "place=attic" in stream.getvalue()


def test_a_name_cannot_forge_a_line(install):
    _, stream = install()
    log.info("Åsa\n12:00:00 error \x1b[2J joins", seat="a\rb")
    assert stream.getvalue()[9:] == "info    Åsa\\n12:00:00 error \\x1b[2J joins seat=a\\rb\n"


def test_debug_is_switched_on_and_off_while_running(install):
    service_log, stream = install()
    for word in ("before", "during", "after"):
        log.debug(word)
        logging.getLogger("amqtt").debug("a library's chatter")
        service_log.toggle_debugging()
    said = stream.getvalue()
    assert [word for word in ("before", "during", "after", "chatter") if word in said] == ["during"]


def test_credentials_are_masked_also_in_a_library_s_warning(install):
    _, stream = install()
    log.info("Open http://table/#host=hunter2", seat_key="hunter2", pin=2468)
    logging.getLogger("paho").warning("No answer from %s", "mqtt://me:hunter2@broker")
    assert "mqtt://me:***@broker library=paho" in stream.getvalue()
    assert "hunter2" not in stream.getvalue()
    assert "2468" not in stream.getvalue()


def test_a_line_that_journald_does_not_take_goes_to_the_stream(install):
    _, stream = install(style="journald")
    log.error("Still heard")
    assert "Still heard" in stream.getvalue()


def test_the_journal_is_known_by_its_stream_not_by_an_inherited_variable(tmp_path, monkeypatch):
    with (tmp_path / "a").open("w") as joined, (tmp_path / "b").open("w") as other:
        status = os.fstat(joined.fileno())
        monkeypatch.setenv("JOURNAL_STREAM", f"{status.st_dev}:{status.st_ino}")
        assert (is_journal(joined), is_journal(other)) == (True, False)


def test_a_real_journald_finds_a_line_by_its_fields(install, tmp_path_factory):
    run, logs = tmp_path_factory.mktemp("run"), tmp_path_factory.mktemp("logs")
    env = {"RUNTIME_DIRECTORY": str(run), "LOGS_DIRECTORY": str(logs)}
    query = [need("journalctl"), "-D", logs, "-o", "json", "-p", "warning", "SEAT=ruth", "GAME=3"]
    with subprocess.Popen([need("systemd-journald"), "hauntable-test"], env=env) as journald:
        try:
            until((run / "socket").exists, "journald's socket")
            _, stream = install(style="journald", socket=run / "socket")
            log.info("Ruth moves", game=3, seat="ruth")
            log.warning("Too far", game=3, seat="ruth", place="attic\nPRIORITY=0")
            found = until(lambda: subprocess.run(query, capture_output=True).stdout, "the line")
        finally:
            journald.terminate()
    line = json.loads(found)
    assert (line["MESSAGE"], line["PRIORITY"]) == ("Too far", "4")
    assert (line["PLACE"], line["SYSLOG_IDENTIFIER"]) == ("attic\nPRIORITY=0", "hauntable")
    assert stream.getvalue() == ""


def test_the_copy_in_the_data_folder_is_private_bounded_and_masked(install, tmp_path):
    service_log, _ = install()
    service_log.keep_in(tmp_path)
    for number in range(300):
        log.info("x" * 10_000, number=number, pin="2468")
    files = [tmp_path / name for name in FILE_NAMES]
    assert sum(file.stat().st_size for file in files) <= 2 * HALF_LIMIT
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
    last = json.loads(files[1].read_text().splitlines()[-1])
    assert (last["number"], last["pin"]) == (299, "***")


def test_a_path_that_is_not_utf_8_can_be_logged(install):
    _, stream = install(style="json")
    log.info("The table is ready", data=os.fsdecode(b"/home/\xe5sa"))
    assert json.loads(stream.getvalue())["data"] == "/home/?sa"
