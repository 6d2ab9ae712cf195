"""pyserial against virtual bridges behind ptys."""

import errno
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
import serial

from firmware_bridge import link
from firmware_bridge.events import Offline, Online, Press
from firmware_bridge.pty import Pty
from firmware_bridge.spec import BridgeSpec
from firmware_bridge.virtual.pty import PtyTable
from tests.firmware_bridge.rig import SPECS, tag
from tests.firmware_bridge.wired import WiredHost

CASEY = tag(1)


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The devices on USB: only those that a test puts there."""
    devices = []
    monkeypatch.setattr(link.list_ports, "comports", lambda: list(devices))
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.02)
    return devices


@pytest.fixture
def keep():
    with ExitStack() as stack:
        yield stack.enter_context


def device(port, number, vid=0x2E8A):
    return SimpleNamespace(device=str(port), serial_number=number, vid=vid, pid=5)


def running(specs, on_leds=None):
    table = PtyTable(specs, on_leds)
    table.start()
    return closing(table)


def test_tags_buttons_and_lights_cross_the_ptys(keep):
    shown = []
    table = keep(running(SPECS, lambda *leds: shown.append(leds)))
    host = keep(WiredHost(table.specs))
    table.place(CASEY, "trays:2")
    host.until_shown({CASEY: "trays:2"})
    assert table.tags == {CASEY: "trays:2"}
    table.lift(CASEY)
    table.press("confirm")
    host.hub.show("board", b"\7" * 300, 0)
    host.until_shown({})
    host.until(lambda: table.leds("board") == b"\7" * 300 and ("board", b"\7" * 300) in shown)
    assert host.told(Press) == [Press("board", "confirm")]


def test_picos_are_told_apart_by_serial_number_and_one_may_go_without(keep, usb):
    table = keep(running(SPECS))
    board, trays = (spec.port for spec in table.specs)
    usb += [device("/nowhere", "1", vid=0x0403), device(trays, "E661A"), device(board, "e661b")]
    host = keep(WiredHost([SPECS[0], SPECS[1]._replace(serial="e661A")]))
    host.until(lambda: len(host.hub.online) == 2)
    assert {name: bridge.serial for name, bridge in host.hub.online.items()} == {
        "board": "virtual-board",
        "trays": "virtual-trays",
    }


def test_a_bridge_that_is_replugged_is_found_on_its_new_port(keep, usb):
    spec = BridgeSpec("a", (0,), serial="e661")
    host = keep(WiredHost([spec]))
    for tags in ({CASEY: "a:0"}, {}):
        with running([spec]) as table:
            for uid, antenna in tags.items():
                table.place(uid, antenna)
            usb.append(device(table.specs[0].port, "e661"))
            host.until_shown(tags)
            usb.clear()
        host.until_shown(tags, dead=["a:0"])
    assert len(host.told(Online)) == 2
    assert any("unplugged" in offline.reason for offline in host.told(Offline))


def complaint(spec):
    with WiredHost([spec]) as host:
        host.until(lambda: host.told(Offline))
        host.link.write(spec.name, b"nobody hears this")
    return host.told(Offline)[0].reason


@pytest.mark.parametrize(
    ("plugged", "number", "words"),
    [("", None, "No Pico"), ("12", None, "any of several Picos (1, 2)"), ("1", "2", "not among")],
)
def test_a_missing_pico_is_explained(usb, plugged, number, words):
    usb += [device(f"/nowhere/{each}", each) for each in plugged]
    assert words in complaint(BridgeSpec("a", (0,), serial=number))


def test_a_port_that_is_missing_or_no_port_or_taken_is_explained(keep, tmp_path):
    (tmp_path / "file").touch()
    taken = keep(closing(Pty())).path
    keep(serial.Serial(taken, exclusive=True))
    for port, words in (
        (tmp_path / "gone", "does not exist"),
        (tmp_path / "file", "cannot be opened"),
        (taken, "Another program"),
    ):
        assert words in complaint(BridgeSpec("a", (0,), port=str(port)))


def test_a_forbidden_port_names_the_group(monkeypatch):
    def forbid(*_, **__):
        raise serial.SerialException(errno.EACCES, "Permission denied")

    monkeypatch.setattr(serial, "Serial", forbid)
    assert "dialout" in complaint(BridgeSpec("a", (0,), port="/nowhere"))


def test_writing_to_a_bridge_that_does_not_read_never_waits(keep):
    stuck = keep(closing(Pty()))
    host = keep(WiredHost([BridgeSpec("a", (0,), port=stuck.path)]))
    host.until(stuck.read)
    for _ in range(1000):
        host.link.write("a", b"." * 1000)
    assert 0 < len(b"".join(iter(stuck.read, b""))) < 1_000_000
