"""The stack test: with one reader, do these tiles still read when they lie on each other?"""

from collections.abc import Iterator

from controller.tools.doctor.bridge_probe import BridgeProbe
from controller.tools.doctor.findings import Finding, counted, failed, ok, warning
from controller.tools.doctor.prompts import Prompter, ask
from controller.tools.doctor.readers import miss_rate, misses_too_often

_SETTLE_SECONDS = 1.5
_WATCH_SECONDS = 4.0
_ADVICE = (
    "Stick each tag on a different part of its tile, so that they do not line up, or use thicker "
    "tiles. Otherwise players must fan out stacks of this height."
)


def stack_test(
    probe: BridgeProbe, antenna: str, height: int, prompter: Prompter
) -> Iterator[Finding]:
    """Stops at the first height that does not read: a higher stack would be no better."""
    for count in range(1, height + 1):
        request = (
            f"Clear {antenna}, lay one tagged tile on it, as far from it as it will lie in play,"
            if count == 1
            else f"Lay tile {count} squarely on top, take your hand away,"
        )
        ask(prompter, probe, f"{request} and press Enter.")
        probe.wait(_SETTLE_SECONDS)
        finding = _judge(probe, antenna, count)
        yield finding
        if finding.verdict == "failed":
            return


def _judge(probe: BridgeProbe, antenna: str, count: int) -> Finding:
    part = f"stack of {count}"
    stats = probe.measure(_WATCH_SECONDS).get(antenna)
    uids = probe.reads.get(antenna)
    if stats is None or uids is None:
        return failed(part, f"{antenna} does not answer.", "Run `hauntable doctor` to see why.")
    read = counted(len(uids), "tag")
    if len(uids) > count:
        return failed(part, f"It reads {read}.", "Take all other tags well away, and start again.")
    if not uids and count == 1:
        fix = "Bring it closer. A PN5180 reads ISO 15693 tags here, and the others ISO 14443A."
        return failed(part, "It reads no tag.", fix)
    if len(uids) < count:
        return failed(part, f"It reads {read}.", f"See that the last tile reads alone. {_ADVICE}")
    if probe.changes[antenna]:
        return failed(part, "A tag comes and goes.", _ADVICE)
    if misses_too_often(stats):
        return warning(part, f"It reads {read}, but misses {miss_rate(stats)}.", _ADVICE)
    return ok(part, f"It reads {read}, and misses {miss_rate(stats)}.")
