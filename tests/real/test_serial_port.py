"""The real daemon and the real mpremote, with an emulated Pico behind their serial port."""

import pytest

from firmware_bridge import flash, image, link
from tests.daemons import until
from tests.real.pico import EmulatedPico
from tests.real.plugged import PluggedPico

pytestmark = pytest.mark.timeout(900)
CONFIG = """
[bridges.board]
antennas = 1
leds = 3
port = "{port}"

[games.finders-creepers.places]
gate = {{ antenna = "board:0", leds = ["board:0-2"] }}
"""


def test_the_daemon_greets_it_and_lights_its_strip(tmp_path, firmware, start_daemon):
    with EmulatedPico(tmp_path, firmware) as pico:
        pico.wait(3)
        with PluggedPico(pico) as plugged:
            config = tmp_path / "table.toml"
            config.write_text(CONFIG.format(port=plugged.port))
            daemon = start_daemon(config=config)
            daemon.wait_for(f"firmware={image.version()}")
            until(lambda: pico.lamp and pico.strip.frames and pico.rack.spi.transfers, "a scan")


def test_flash_installs_it_on_a_new_pico_and_again_despite_its_watchdog(tmp_path, cli, monkeypatch):
    for module in (link, flash):
        monkeypatch.setattr(module, "find_picos", list)
    # The emulator is several times slower than a Pico.
    monkeypatch.setattr(flash, "RESTART_SECONDS", 120)
    monkeypatch.setattr(flash, "_MPREMOTE_SECONDS", 600)
    with EmulatedPico(tmp_path, None) as pico, PluggedPico(pico) as plugged:
        for restarts in (2, 4):
            ran = cli("flash", "--port", plugged.port)
            assert ran.code == 0, ran.err
            assert f"Firmware {image.version()} is running" in ran.out
            assert pico.resets == restarts
