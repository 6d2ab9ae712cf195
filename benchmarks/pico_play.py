"""From a hand to the lights and the referee, with both Picos in an RP2040 emulator.

It plays Finders Creepers as `air` does, on the stock wiring. The emulators are about five times
slower than real time, so it makes a quarter of the trials. It has no flash cache misses.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.air import CREEPERS, delays
from benchmarks.figures import Figure
from tests.real.table import EmulatedPicoTable


def measure(trials: int) -> Iterator[Figure]:
    with TemporaryDirectory() as folder, ExitStack() as last_table:

        def picos(specs, seed=0) -> EmulatedPicoTable:
            last_table.close()
            return last_table.enter_context(EmulatedPicoTable(Path(folder), specs, seed))

        yield from delays("Finders Creepers", CREEPERS, trials // 4, bridges=picos)
