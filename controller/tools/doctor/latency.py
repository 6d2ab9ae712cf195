"""How quickly this very table notices a piece.

Nothing can tell the instant at which a hand lets go. So the waits that make up each delay are
measured one by one, and added.
"""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from controller.tools.doctor.bridge_probe import BridgeProbe
from controller.tools.doctor.findings import Finding, ok, skipped, warning
from hardware.presence import ARRIVAL_SECONDS, LIFT_SECONDS
from hardware.scanning.scanner import HURRY_US

_FIRST_LIGHT_MS = 150
_JUDGED_MS = 400
_NOTICED_MS = 1500
_SYNC_MS = 20

_WATCH_SECONDS = 4.0
_CARRY_SECONDS = HURRY_US / 1e6
_TRIALS = 20
# A room and the rooms next to it.
_LIKELY_PLACES = 5
_FEWER = "Spread the readers over more bridges, share fewer antennas, and mend any that has failed."


def measure_latency(probe: BridgeProbe) -> Iterator[Finding]:
    stats = probe.measure(_WATCH_SECONDS)
    if not stats:
        yield skipped("delays", "No reader answers.", "Run `hauntable doctor` to see why.")
        return
    trips = sorted(_round_trip_ms(probe) for _ in range(_TRIALS))
    trip = trips[-2]
    yield ok("link", f"There and back in {median(trips):.0f} ms; 19 in 20 within {trip:.0f} ms.")
    # An antenna that no inventory reached in the whole watch reports no gap at all.
    sweep = max(each.gap_ms or 1000 * _WATCH_SECONDS for each in stats.values())
    noticed = sweep + trip + 1000 * LIFT_SECONDS
    yield _against("unexpected change", "Noticed within", noticed, _NOTICED_MS, _FEWER)
    lone = [name for name in probe.antennas if len(probe.reads.get(name) or ()) == 1]
    if lone:
        _focus_as_if_lifted(probe, lone[0])
        stats = probe.measure(_CARRY_SECONDS)
    if not lone or lone[0] not in stats or not stats[lone[0]].reads:
        fix = "Lay one piece alone on an antenna, and run this again."
        yield skipped("first light", "No antenna holds just one tag.", fix)
        return
    light = 1000 * _CARRY_SECONDS / stats[lone[0]].reads + trip
    yield _against("first light", "Within about", light, _FIRST_LIGHT_MS, _FEWER)
    judged = light + 1000 * ARRIVAL_SECONDS
    yield _against("move judged", "Within about", judged, _JUDGED_MS, _FEWER)


def _focus_as_if_lifted(probe: BridgeProbe, antenna: str) -> None:
    """Makes the bridge scan as it does while a figurine is lifted.

    It asks for the antenna's one tag on each visit too, so that tag's reads count the visits.
    """
    [resting] = probe.reads[antenna] or frozenset()
    in_a_hand = f"{int(resting, 16) ^ 0xFFFF:0{len(resting)}X}"
    bridge = antenna.partition(":")[0]
    beside = [name for name in probe.antennas if name.partition(":")[0] == bridge]
    likely = list(dict.fromkeys([antenna, *beside]))[:_LIKELY_PLACES]
    probe.hub.focus(likely, [in_a_hand, resting], probe.now())


def _round_trip_ms(probe: BridgeProbe) -> float:
    began = probe.now()
    probe.count()
    return 1000 * (probe.now() - began)


def measure_sync(folder: Path) -> Finding:
    """A final step is shown only once it is on the disk, so players wait for this too."""
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(_TRIALS):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(1000 * (time.perf_counter() - began))
    fix = "Keep the data folder on an A1 or A2 class SD card, or on an SSD."
    return _against("disk", "A write is safe within", sorted(times)[-2], _SYNC_MS, fix)


def _against(part: str, words: str, took_ms: float, target_ms: int, fix: str) -> Finding:
    seen = f"{words} {took_ms:.0f} ms. The target is {target_ms} ms."
    return ok(part, seen) if took_ms <= target_ms else warning(part, seen, fix)
