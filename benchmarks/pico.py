"""What the firmware's own work costs, on MicroPython's Pico build in an RP2040 emulator.

Every figure is emulated time, and so the same on any machine. The emulator has no flash cache
misses, so a real Pico is likely to be slower.
"""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from firmware_bridge import protocol
from firmware_bridge.image import stage
from hardware.emulators.rack import Rack
from hardware.scanning.antenna_tracker import AntennaTracker
from tests.firmware_bridge.rig import tag
from tests.real.pico import EmulatedPico, SpiFrame

SURVEYS = 6
# Takes the place of main.py. The other readers are made too, so that the heap is as full as ever.
SURVEYOR = f"""
import time
from firmware_bridge.pico.board import PicoBoard
from firmware_bridge.pico.buttons import PicoButtons
buttons = PicoButtons()
tracker = PicoBoard(time).scanner("pn5180", list(range(16)), []).trackers[0]
tracker.survey()
print("begin")
time.sleep_ms(30)
began = time.ticks_us()
for _ in range({SURVEYS}):
    tracker.survey()
print(time.ticks_diff(time.ticks_us(), began), "end")
"""


def run_until_it_says(pico: EmulatedPico, mark: bytes) -> bytes:
    said = b""
    while mark not in said:
        assert pico.now < 10, said.decode()
        pico.wait(0.01)
        said += pico.read()
    return said.partition(mark)[0]


def survey_on_the_pico(folder: Path, tags: int) -> tuple[float, list[SpiFrame]]:
    """The microseconds that one survey takes, and the SPI frames of all of them."""
    stage(files := folder / "surveyor")
    (files / "main.py").write_text(SURVEYOR)
    with EmulatedPico(folder, files) as pico:
        for number in range(tags):
            pico.rack.antennas[0].put(tag(number))
        run_until_it_says(pico, b"begin")
        pico.spi_frames = []
        return int(run_until_it_says(pico, b"end")) / SURVEYS, pico.spi_frames


def survey_in_the_air(tags: int) -> float:
    """The microseconds that it would take if the Pico and its bus took none."""
    rack = Rack(1, hertz=0)
    for number in range(tags):
        rack.antennas[0].put(tag(number))
    tracker = AntennaTracker(0, rack.readers()[0], rack.clock)
    tracker.survey()
    began = rack.clock.ticks_us()
    for _ in range(SURVEYS):
        tracker.survey()
    return (rack.clock.ticks_us() - began) / SURVEYS


def show_frames(folder: Path) -> list[float]:
    """The milliseconds from the host's write to the last pulse, with nothing to scan."""
    stage(files := folder / "firmware")
    with EmulatedPico(folder, files) as pico:
        run_until_it_says(pico, b"LOST")
        pico.write(protocol.encode(0, "HELLO", protocol.VERSION))
        pico.write(protocol.encode(1, "SETUP", "pn5180", [], [], protocol.LEDS_PER_FRAME))
        pico.wait(0.2)
        delays = []
        for number in range(2, 102):
            colours, sent_at = bytes([number]) * 3 * protocol.LEDS_PER_FRAME, pico.now
            pico.write(protocol.encode(number, "LEDS", 0, colours))
            pico.wait(0.0303)
            assert pico.strip.leds == colours
            delays.append(pico.strip.frames[-1][-1].at_ns / 1e6 - 1000 * sent_at)
    return delays


def measure(trials: int) -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        for tags in (0, 1, 4):
            took, frames = survey_on_the_pico(Path(name), tags)
            air = survey_in_the_air(tags)
            yield Figure(f"A survey of {tags} tags", took / 1000, "ms")
            yield Figure("  of which the air takes", air / 1000, "ms")
        yield Figure("  all the rest, for each frame", (took - air) * SURVEYS / len(frames), "us")
        periods = [later.selected_ns - each.selected_ns for each, later in pairwise(frames)]
        yield Figure("From one SPI frame to the next, median", median(periods) / 1000, "us", 60)
        delays = show_frames(Path(name))
        yield Figure("64 LEDs sent, read, decoded and shown, median", median(delays), "ms", 8)
        yield Figure("  at worst", max(delays), "ms")
