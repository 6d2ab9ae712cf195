import pytest

from firmware_bridge import flash, image, link
from firmware_bridge.events import Online
from firmware_bridge.link import PicoPort
from tests.firmware_bridge.flashable import FlashablePico
from tests.programs import need

TWO = [PicoPort("/nowhere/ttyACM0", "e661a"), PicoPort("/nowhere/ttyACM1", "e661b")]


@pytest.fixture(autouse=True)
def picos(monkeypatch):
    """What is on USB, so that no test ever flashes a real Pico."""
    picos = []
    for module in (link, flash):
        monkeypatch.setattr(module, "find_picos", lambda: picos)
    return picos


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.py")}


def test_real_mpremote_installs_the_firmware_and_again_despite_its_watchdog(cli, tmp_path, picos):
    image.stage(tmp_path / "expected")
    with FlashablePico(need("micropython"), tmp_path) as pico:
        (pico.flash / "main.py").write_text("print('my own program')")
        ran = cli("flash", "--port", pico.port)
        assert ran.code == 0, ran.err
        assert f'{image.version()} is running. In the config: serial = "{b"pico".hex()}"' in ran.out

        (pico.flash / "firmware_bridge/program.py").write_text("# an older version")
        picos.append(PicoPort(pico.port, "e661a"))
        ran = cli("flash")
        assert ran.code == 0, ran.err
    assert pico.bites == 0
    assert files(pico.flash) == files(tmp_path / "expected")
    assert [path.read_text() for path in pico.flash.glob("*.old")] == ["print('my own program')"]


def test_a_port_that_cannot_be_opened_is_named_with_the_fix(cli, tmp_path):
    ran = cli("flash", "--port", tmp_path / "ttyACM0")
    assert ran.code == 1
    assert "ttyACM0" in ran.err
    assert "Stop the daemon" in ran.err


@pytest.mark.parametrize(
    ("plugged", "args", "code", "words"),
    [
        ([], [], 1, "BOOTSEL"),
        (TWO, [], 2, "--serial or --all"),
        (TWO, ["--serial", "e661c"], 2, "e661a, e661b"),
        (TWO, ["--serial", "e661a", "--all"], 2, "only one"),
    ],
)
def test_it_never_guesses_which_pico(cli, picos, plugged, args, code, words):
    picos.extend(plugged)
    ran = cli("flash", *args)
    assert (ran.code, words in ran.err) == (code, True)


@pytest.mark.parametrize(("args", "chosen"), [(["--all"], TWO), (["--serial", "E661B"], TWO[1:])])
def test_it_flashes_the_picos_that_were_chosen(cli, picos, monkeypatch, args, chosen):
    flashed = []

    def install(port, serial):
        flashed.append((port, serial))
        return Online("pico", serial, image.version())

    monkeypatch.setattr(flash, "install", install)
    picos.extend(TWO)
    assert cli("flash", *args).code == 0
    assert flashed == chosen
