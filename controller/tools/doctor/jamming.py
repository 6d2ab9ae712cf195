"""Finds the antennas of different bridges that jam each other.

With all scanning paused, each antenna in turn holds its field on while the other bridges try
theirs. A PN5180 says outright that it senses the other field. For the other chips the only sign is
that a tag which they heard before goes silent, so they need a tag on every antenna.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from controller.tools.doctor.bridge_probe import BridgeProbe
from controller.tools.doctor.findings import Finding, failed, label, listed, ok
from controller.tools.doctor.wires import OTHER_FIELD_ERROR
from firmware_bridge.spec import BridgeSpec, antenna_name
from hardware.readers.chips import CHIPS

Jam = tuple[str, str]
_TRIES = 8
_PAIRS_SHOWN = 6


def senses_fields(spec: BridgeSpec) -> bool:
    return CHIPS[spec.chip].senses_other_fields


def find_jams(probe: BridgeProbe, sound: Mapping[BridgeSpec, Sequence[int]]) -> list[Jam]:
    """`sound` has the working readers of each bridge, and the probe is `paused`."""
    jams: set[Jam] = set()
    for holder, other in permutations(sound, 2):
        # Coupling is the same both ways, so one direction is enough if that needs no tags.
        if senses_fields(holder) and (holder.name > other.name or not senses_fields(other)):
            continue
        listeners = list(sound[other])
        if not senses_fields(other):
            heard = probe.listen(other, listeners, _TRIES)
            listeners = [address for address in listeners if 2 * heard[address] > _TRIES]
        for held in sound[holder]:
            probe.test(holder, "hold", [held])
            for address in _jammed(probe, other, listeners):
                one, two = antenna_name(holder.name, held), antenna_name(other.name, address)
                jams.add((min(one, two), max(one, two)))
        # This ends the last hold, and the reply shows that it has.
        probe.test(holder, "read", sound[holder][:1])
    return sorted(jams)


def _jammed(probe: BridgeProbe, spec: BridgeSpec, addresses: Sequence[int]) -> list[int]:
    if senses_fields(spec):
        outcomes = probe.test(spec, "field", addresses)
        return [address for address, said in outcomes.items() if said == OTHER_FIELD_ERROR]
    silent = [a for a, heard in probe.listen(spec, addresses, 1).items() if not heard]
    return [a for a, heard in probe.listen(spec, silent, _TRIES).items() if not heard]


def must_share(spec: BridgeSpec, jams: Sequence[Jam]) -> tuple[int, ...]:
    jammed = {antenna for jam in jams for antenna in jam}
    return tuple(address for address, name in spec.antenna_names().items() if name in jammed)


def describe(jams: Sequence[Jam], places: Mapping[str, str]) -> str:
    pairs = [f"{label(one, places)} with {label(two, places)}" for one, two in jams[:_PAIRS_SHOWN]]
    more = [f"{len(jams) - _PAIRS_SHOWN} more pairs"] * (len(jams) > _PAIRS_SHOWN)
    return f"These antennas jam each other: {listed(pairs + more)}."


def check_jams(
    jams: Sequence[Jam], specs: Sequence[BridgeSpec], places: Mapping[str, str]
) -> Iterator[Finding]:
    """A jam does no harm if both antennas are `shared`, since those take turns."""
    shared = {antenna_name(spec.name, address) for spec in specs for address in spec.shared}
    if harmful := [jam for jam in jams if not shared.issuperset(jam)]:
        keys = [
            f"`shared = {sorted({*spec.shared, *needed})}` under [bridges.{spec.name}]"
            for spec in specs
            if not set(needed := must_share(spec, jams)) <= set(spec.shared)
        ]
        fix = f"Make them take turns: set {listed(keys)}, or run `hauntable doctor --calibrate`."
        yield failed("jamming", describe(harmful, places), fix)
    elif jams:
        yield ok("jamming", "The antennas that would jam each other take turns.")
    else:
        yield ok("jamming", "No antenna was found to jam another bridge's.")
