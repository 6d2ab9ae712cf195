"""What a scan costs the Pico: 13 emulated antennas, with 52 tags as Finders Creepers deals them."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.air import RoundRobin
from benchmarks.figures import Figure
from firmware_bridge.spec import BridgeSpec
from tests.firmware_bridge.emulated import EmulatedTable
from tests.firmware_bridge.pico import PicoTable
from tests.firmware_bridge.rig import Rig, tag
from tests.programs import need

SPECS = (BridgeSpec("board", tuple(range(13))),)


def dealt(table) -> Rig:
    rig = Rig(SPECS, table=table)
    for number in range(52):
        rig.place(tag(number), f"board:{number // 4}")
    return rig


def measure(trials: int) -> Iterator[Figure]:
    rack = dealt(EmulatedTable(SPECS)).table.boards["board"].rack
    scanner = RoundRobin(dict(enumerate(rack.readers())), [], rack.clock)
    # The first round also resets the readers, and confirms each tag.
    for _ in range(2):
        transfers, began = rack.spi.transfers, rack.clock.now_us
        for _ in scanner.trackers:
            scanner.step(True)
    yield Figure("SPI transfers to inventory them all", rack.spi.transfers - transfers, "")
    yield Figure("  emulated air and SPI time", (rack.clock.now_us - began) / 1000, "ms")
    with (
        tempfile.TemporaryDirectory() as folder,
        PicoTable(need("micropython"), Path(folder), SPECS, count_heap=True) as table,
    ):
        rig = dealt(table)
        rig.hub.focus(rig.hub.antennas[:10], [tag(48), tag(999)], rig.now)
        rig.wait(4.4)
        pico = table.bridges["board"]
        # With the heap locked, any allocation ends the firmware with a MemoryError.
        before, pico.heap_locked = pico.transfers, True
        pico.run_until(rig.now + 3)
        what = "Transfers that MicroPython made in 3 s with no allocation"
        yield Figure(what, pico.transfers - before, "", least=1)
