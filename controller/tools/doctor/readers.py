"""Checks of the bridges, their firmware, and each reader."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median_low

from controller.config.schema import Config
from controller.pipeline.dropouts import read_dropouts
from controller.tools.doctor.bridge_probe import BridgeProbe, LinkBroke
from controller.tools.doctor.findings import (
    Finding,
    counted,
    failed,
    from_message,
    label,
    listed,
    ok,
    warning,
)
from controller.tools.doctor.jamming import check_jams, find_jams
from controller.tools.doctor.wires import WireCheck
from firmware_bridge import image
from firmware_bridge.events import Offline, Online, Stats
from firmware_bridge.spec import BridgeSpec
from hardware.readers.chips import CHIPS

WATCH_SECONDS = 4.0
# The table is built for 6%. A short watch cannot tell that from 15%.
_TOLERABLE_MISSES = 0.2
_FEWEST_READS = 10
_MANY_DROPOUTS = 5

_DEAF = (
    "If none lies on it, lay one there and run this again. Otherwise try another tag, take metal"
    " away, and then replace the module: its receiver or antenna is faulty."
)
_SHARE = "If it lies next to another bridge's antenna, list both under `shared`."
# For readers whose wires were not tested: those on a serial port, or behind older firmware.
_OWN_WIRES = {
    "pn5180": "Check its NSS and BUSY wires, and that it has both 5 V and 3.3 V.",
    "mfrc522": "Check its SDA (select) wire and its 3.3 V, and that its RST is high.",
    "pn532": "Check that its switches are set to HSU, and that TX goes to RX.",
}
_SHARED_WIRES = "None of this bridge's does: check `chip`, the supply, SCK, MOSI, MISO and ground."


def misses_too_often(stats: Stats) -> bool:
    return stats.reads >= _FEWEST_READS and stats.misses > _TOLERABLE_MISSES * stats.reads


def miss_rate(stats: Stats) -> str:
    return f"{stats.misses / stats.reads:.0%}" if stats.reads else "-"


def check_bridges(probe: BridgeProbe) -> Iterator[Finding]:
    probe.meet()
    for spec in probe.specs:
        part = f"bridge {spec.name}"
        match probe.status.get(spec.name):
            case Online(firmware=firmware) if not image.is_current(firmware):
                seen = (
                    f"It has firmware {firmware}, and this Hauntable comes with {image.version()}."
                )
                if spec not in probe.testable:
                    seen += " It cannot test its wires, and ignores speed, wait and gain settings."
                yield warning(part, seen, "Update it with `hauntable flash`.")
            case Online(serial=serial, firmware=firmware):
                yield ok(part, f"It answers as {serial}, with firmware {firmware}.")
            case Offline(reason=reason):
                yield from_message(part, reason)
            case _:
                yield failed(part, "Its port does not open.", "Unplug it, and plug it in again.")


def check_wires(
    probe: BridgeProbe, config: Config, places: Mapping[str, str]
) -> tuple[list[Finding], dict[BridgeSpec, list[int]]]:
    """The findings, and each tested bridge's sound readers. The probe must be `paused`."""
    findings: list[Finding] = []
    sound = {}
    for spec in probe.testable:
        if CHIPS[spec.chip].spi:
            check = WireCheck(probe, spec, config.bridges[spec.name], places)
            findings += check.run()
            sound[spec] = check.sound
        else:
            sound[spec] = [a for a, name in spec.antenna_names().items() if _answers(probe, name)]
    return findings, sound


def check_readers(
    probe: BridgeProbe, config: Config, places: Mapping[str, str]
) -> Iterator[Finding]:
    """Tests the wires and for jamming, and then watches each reader that passed at work.

    `places` is the place of each antenna.
    """
    explained: set[str] = set()
    try:
        with probe.paused():
            findings, sound = check_wires(probe, config, places)
            if len(sound) > 1:
                findings += check_jams(find_jams(probe, sound), probe.specs, places)
    except LinkBroke as error:
        yield from_message("wires", error)
    else:
        yield from findings
        for spec, passed in sound.items():
            if CHIPS[spec.chip].spi:
                explained |= {n for a, n in spec.antenna_names().items() if a not in passed}
    if antennas := [antenna for antenna in probe.antennas if antenna not in explained]:
        yield from _watch(probe, antennas, places)


def _answers(probe: BridgeProbe, antenna: str) -> bool:
    return probe.reads.get(antenna) is not None


def _watch(probe: BridgeProbe, antennas: list[str], places: Mapping[str, str]) -> Iterator[Finding]:
    specs = [spec for spec in probe.specs if spec.name in probe.hub.online]
    stats = probe.measure(WATCH_SECONDS)
    deaf = _deaf(probe, antennas)
    for spec in specs:
        if probe.resyncs[spec.name] or spec.name not in probe.hub.online:
            fix = "Try a shorter USB cable, and give the readers and LEDs a supply of their own."
            yield warning(f"bridge {spec.name}", "Its link broke while it was watched.", fix)
        for antenna in filter(antennas.__contains__, spec.antenna_names().values()):
            part = f"reader {label(antenna, places)}"
            if not _answers(probe, antenna) or antenna not in stats:
                seen = f"It does not answer.{_driver_says(probe, antenna)}"
                yield failed(part, seen, _fix_for_dead(probe, spec))
            elif antenna in deaf:
                yield failed(part, "It answers, but reads no tag while the others do.", _DEAF)
            else:
                yield _judge(part, probe, stats[antenna])
    for one, other in probe.crosstalk.pairs(probe.now()):
        yield warning(
            "crosstalk",
            f"{label(one, places)} and {label(other, places)} read the same tag.",
            "Run `hauntable doctor --calibrate`, or move the antennas apart. If they lie far"
            " apart, check the address lines.",
        )


def _fix_for_dead(probe: BridgeProbe, spec: BridgeSpec) -> str:
    all_dead = all(probe.reads.get(name) is None for name in spec.antenna_names().values())
    if all_dead and len(spec.antennas) > 1 and CHIPS[spec.chip].spi:
        return _SHARED_WIRES
    return _OWN_WIRES[spec.chip]


def _driver_says(probe: BridgeProbe, antenna: str) -> str:
    return f" The driver says: {probe.errors[antenna]}." if antenna in probe.errors else ""


def _deaf(probe: BridgeProbe, antennas: list[str]) -> list[str]:
    """A deaf reader looks empty. So it shows only if the maker has laid a tag on every antenna."""
    reads = {name: uids for name in antennas if (uids := probe.reads.get(name)) is not None}
    empty = [antenna for antenna, uids in reads.items() if not uids]
    reading = len(reads) - len(empty)
    has_own_tags = len(frozenset().union(*reads.values())) >= reading >= 2
    return empty if has_own_tags and len(empty) <= max(1, len(reads) // 6) else []


def _judge(part: str, probe: BridgeProbe, stats: Stats) -> Finding:
    antenna = stats.antenna
    if stats.resets:
        seen = f"It failed, and was reset, {counted(stats.resets, 'time')}."
        fix = "Shorten its leads, and check its supply and ground."
        return warning(part, seen + _driver_says(probe, antenna), fix)
    if stats.skips:
        seen = f"Another field kept it from reading {counted(stats.skips, 'time')}."
        return warning(part, seen, f"Take phones and other readers away. {_SHARE}")
    steadier = "Centre the tags over it, spread a stack out, and keep metal away."
    if len(probe.specs) > 1:
        steadier += f" {_SHARE}"
    if misses_too_often(stats):
        return warning(part, f"It misses {miss_rate(stats)} of its reads.", steadier)
    if probe.changes[antenna] > 1:
        return warning(part, "Tags came and went, so hands moved or a tag reads badly.", steadier)
    if not (tags := len(probe.reads[antenna] or ())):
        return ok(part, "It answers, and reads no tag. Lay one on it to test that it hears.")
    return ok(part, f"It reads {counted(tags, 'tag')}, and misses {miss_rate(stats)}.")


def check_dropouts(folder: Path, places: Mapping[str, str]) -> Iterator[Finding]:
    """From the daemon's record of earlier play, which shows faults that are over by now."""
    try:
        histories = read_dropouts(folder).readers
    except OSError:
        # The check of the data folder reports this.
        return
    # A restart or an unplugged bridge hits all readers alike, so the usual count is no fault.
    counts = dict.fromkeys(places, 0) | {name: each.count for name, each in histories.items()}
    usual = median_low(counts.values()) if len(counts) > 1 else 0
    if worst := {name: count for name, count in counts.items() if count >= usual + _MANY_DROPOUTS}:
        seen = listed(f"{label(antenna, places)} {count} times" for antenna, count in worst.items())
        fix = "Check their supply, ground and leads. A stack that is lifted whole counts too."
        yield warning("dropouts", f"In recent play, readers failed or lost all tags: {seen}.", fix)
