"""`hauntable doctor` itself, through real ports."""

import json
import os
import socket
import sys
from contextlib import closing

import pytest

from controller.daemon.lock import lock_folder
from controller.rules.errors import BadInput
from controller.storage.raw_events import RawEvent, RawEvents
from controller.tools.doctor.prompts import KeyboardPrompter
from firmware_bridge.link import PicoPort
from firmware_bridge.spec import BridgeSpec
from firmware_bridge.virtual.pty import PtyTable
from tests.tools.doctor.emulated_table import TABLE, config_text


@pytest.fixture
def pico(picos, net, monkeypatch):
    monkeypatch.setattr("controller.tools.doctor.readers.WATCH_SECONDS", 0)
    with closing(PtyTable([BridgeSpec("board", (0, 1, 2), leds=4, serial="e661")])) as table:
        table.place(net, "board:0")
        table.start()
        picos.append(PicoPort(table.specs[0].port, "e661"))
        yield table


@pytest.fixture
def config(tmp_path):
    def write(table=TABLE, port=None):
        (path := tmp_path / "table.toml").write_text(config_text(tmp_path, table, port))
        return path

    return write


def test_a_table_over_a_serial_port(cli, pico, config):
    ran = cli("doctor", "--config", config())
    assert ran.code == 0, ran
    assert 'A Pico, with serial = "e661"' in ran.out
    assert "ok      reader board:0 (attic): It reads 1 tag" in ran.out


def test_with_no_config_a_pico_is_taken_to_have_one_reader(cli, pico):
    report = json.loads(cli("doctor", "--json").out)
    assert report["ok"]
    assert report["findings"][-1]["part"] == "reader pico1:0"


@pytest.mark.parametrize("mode", [[], ["--live"], ["--latency"], ["--stack", "4"]])
def test_with_nothing_plugged_in(cli, mode):
    ran = cli("doctor", *mode)
    assert ran.code == 1
    assert "Plug one in" in ran.out + ran.err


def test_the_live_view(cli, pico, config, net):
    ran = cli("doctor", "--config", config(), "--live", "--seconds", "0")
    assert ran.out.splitlines()[1].split()[:3] == ["board:0", "attic", net]
    assert ran.out.endswith("\n")


def test_parts_that_this_machine_lacks_each_get_their_fix(cli, config, tmp_path, monkeypatch):
    monkeypatch.setattr("controller.tools.doctor.readers.WATCH_SECONDS", 0)
    monkeypatch.setitem(sys.modules, "spidev", None)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.rpigpio", None)
    table = (
        '[pins]\nlibrary = "rpigpio"\nbuzzer = 12\nstrip = 8\n'
        f'[bridges.side]\nantennas = 1\nchip = "pn532"\nuart = ["{tmp_path}/ttyUSB0"]\n'
    )
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli("doctor", "--config", config(table, taken.getsockname()[1]), "--json")
    fixes = {
        f["part"]: f["fix"] for f in json.loads(ran.out)["findings"] if f["verdict"] == "failed"
    }
    assert ran.code == 1
    assert set(fixes) == {"web port", f"{tmp_path}/ttyUSB0", "buzzer", "LED strip", "reader side:0"}
    assert all(fixes.values())


def test_missing_permissions_name_the_group(cli, pico, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    out = cli("doctor").out
    assert "sudo adduser $USER " in out
    assert "This user cannot write to" in out


def test_a_running_daemon_is_asked_instead(cli, config, start_daemon):
    daemon = start_daemon("--sim")
    ran = cli("doctor", "--config", config(port=daemon.port))
    assert "ok      broker: Well, says the running daemon." in ran.out
    assert "systemctl stop hauntable" in ran.out


@pytest.mark.parametrize("mode", [["--hands-on"], ["--latency"], ["--calibrate"], ["--stack", "4"]])
def test_tests_that_need_the_hardware_say_to_stop_the_daemon(cli, config, tmp_path, mode):
    with lock_folder(tmp_path / "data"):
        ran = cli("doctor", "--config", config(), *mode)
    assert (ran.code, ran.out) == (1, "")
    assert "systemctl stop hauntable" in ran.err


def test_the_live_view_beside_a_daemon_counts_its_tags_and_names_none(cli, config, tmp_path, net):
    with lock_folder(tmp_path / "data"):
        raw = RawEvents(tmp_path / "data")
        raw.add(RawEvent(1.0, "board:1", (net,)))
        raw.flush()
        ran = cli("doctor", "--config", config(), "--live", "--seconds", "0")
    assert ran.out.splitlines()[2].split()[:3] == ["board:1", "tower", "1"]
    assert net not in ran.out


@pytest.mark.parametrize(
    "options",
    [
        "--live --latency",
        "--seconds 3",
        "--live --json",
        "--stack 0",
        "--calibrate",
        "--game chess",
    ],
)
def test_bad_options(cli, options):
    assert cli("doctor", *options.split()).code == 2


def test_the_keyboard_never_waits_and_notices_the_end_of_input(monkeypatch):
    reading, writing = os.pipe()
    with open(reading) as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        keyboard = KeyboardPrompter()
        assert keyboard.answer() is None
        os.write(writing, b"n\n\n")
        os.close(writing)
        assert [keyboard.answer(), keyboard.answer()] == ["n", ""]
        with pytest.raises(BadInput, match="in a terminal"):
            keyboard.answer()
