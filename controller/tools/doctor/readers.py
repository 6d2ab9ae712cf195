"""Checks of the bridges, their firmware, and each reader."""

from collections.abc import Iterator, Mapping

from controller.tools.doctor.bridge_probe import BridgeProbe
from controller.tools.doctor.findings import Finding, counted, failed, from_message, ok, warning
from firmware_bridge.events import Offline, Online, Stats
from firmware_bridge.program import FIRMWARE
from firmware_bridge.spec import BridgeSpec

WATCH_SECONDS = 4.0
# The table is built for 6%. A short watch cannot tell that from 15%.
_TOLERABLE_MISSES = 0.2
_FEWEST_READS = 10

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


def label(antenna: str, places: Mapping[str, str]) -> str:
    return f"{antenna} ({places[antenna]})" if antenna in places else antenna


def check_bridges(probe: BridgeProbe) -> Iterator[Finding]:
    probe.meet()
    for spec in probe.specs:
        part = f"bridge {spec.name}"
        match probe.status.get(spec.name):
            case Online(firmware=firmware) if firmware != FIRMWARE:
                seen = f"It has firmware {firmware}, and this Hauntable comes with {FIRMWARE}."
                yield warning(part, seen, "Update it with `hauntable flash`.")
            case Online(serial=serial):
                yield ok(part, f"It answers as {serial}, with firmware {FIRMWARE}.")
            case Offline(reason=reason):
                yield from_message(part, reason)
            case _:
                yield failed(part, "Its port does not open.", "Unplug it, and plug it in again.")


def check_readers(probe: BridgeProbe, places: Mapping[str, str]) -> Iterator[Finding]:
    """`places` is the place of each antenna."""
    specs = [spec for spec in probe.specs if spec.name in probe.hub.online]
    if not specs:
        return
    stats = probe.measure(WATCH_SECONDS)
    for spec in specs:
        if probe.resyncs[spec.name] or spec.name not in probe.hub.online:
            fix = "Try a shorter USB cable, and give the readers and LEDs a supply of their own."
            yield warning(f"bridge {spec.name}", "Its link broke while it was watched.", fix)
        for antenna in spec.antenna_names().values():
            part = f"reader {label(antenna, places)}"
            uids = probe.reads.get(antenna)
            if uids is None or antenna not in stats:
                yield failed(part, "It does not answer.", _fix_for_dead(probe, spec))
            else:
                yield _judge(part, len(uids), stats[antenna], probe.changes[antenna])
    for one, other in probe.crosstalk.pairs(probe.now()):
        yield warning(
            "crosstalk",
            f"{label(one, places)} and {label(other, places)} read the same tag.",
            "Move the antennas apart. If they lie far apart, check the address lines.",
        )


def _fix_for_dead(probe: BridgeProbe, spec: BridgeSpec) -> str:
    all_dead = all(probe.reads.get(name) is None for name in spec.antenna_names().values())
    if all_dead and len(spec.antennas) > 1 and spec.chip != "pn532":
        return _SHARED_WIRES
    return _OWN_WIRES[spec.chip]


def _judge(part: str, tags: int, stats: Stats, changes: int) -> Finding:
    if stats.resets:
        seen = f"It failed, and was reset, {counted(stats.resets, 'time')}."
        return warning(part, seen, "Shorten its leads, and check its supply and ground.")
    steadier = "Centre the tags over it, spread a stack out, and keep metal away."
    if misses_too_often(stats):
        return warning(part, f"It misses {miss_rate(stats)} of its reads.", steadier)
    if changes > 1:
        return warning(part, "Tags came and went, so hands moved or a tag reads badly.", steadier)
    if not tags:
        return ok(part, "It answers. No tag lies on it to show that it hears.")
    return ok(part, f"It reads {counted(tags, 'tag')}, and misses {miss_rate(stats)}.")
