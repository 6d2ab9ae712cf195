"""`doctor --calibrate`: measures a built table with one tile, and chooses its settings.

1. Jamming is measured without the maker. Antennas that jam each other become `shared`.
2. The maker slides the tile away from one coil, which gives the reach.
3. The maker lays the tile on each place. That shows at which receiver gains the place's reader
   hears it steadily, and how long the tag needs to power up.
4. The maker slides it round the place's edge. That shows at which gains other readers hear it.

Each reader then keeps the chip's default gain if that hears its own place and no other. Otherwise
it gets the highest gain that does, which leaves the most margin for stacks.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from controller.config.calibration import FILE_NAME, BridgeCalibration, Calibration
from controller.config.schema import Config
from controller.tools.doctor import jamming
from controller.tools.doctor.bridge_probe import BridgeProbe
from controller.tools.doctor.findings import (
    Finding,
    counted,
    failed,
    label,
    listed,
    ok,
    skipped,
    warning,
)
from controller.tools.doctor.one_reader import describe_reach, measure_reach
from controller.tools.doctor.prompts import Prompter, ask
from controller.tools.doctor.readers import check_wires
from firmware_bridge.spec import BridgeSpec
from hardware.readers.reader import DEFAULT_GAIN, DEFAULT_POWER_UP_US, MAX_GAIN

_GAINS = (DEFAULT_GAIN, *range(MAX_GAIN, 0, -1))
"""In order of preference."""
_TRIES = 20
_STEADY = 16
_CROSSTALK_TRIES = 5
# Each wait that is tried, and what is stored if a lone tile needs no more. A tag in a stack gets
# less power and so starts later, hence the margin.
_STORED_WAIT_US = {1_000: 2_000, 2_000: 4_000, 4_000: DEFAULT_POWER_UP_US, 10_000: 15_000}
_LONGEST_WAIT_US = max(_STORED_WAIT_US)
_SETTLE_SECONDS = 2.0
_NOT_SAVED = skipped("calibration", "Nothing was saved.", "Mend that, and run this again.")


class Calibrator:
    """Readers and bridges that are not measured keep what they have in `earlier`."""

    def __init__(
        self,
        probe: BridgeProbe,
        config: Config,
        earlier: Calibration,
        places: Mapping[str, str],
        prompter: Prompter,
    ) -> None:
        self._probe = probe
        self._config = config
        self._earlier = earlier
        self._places = places
        self._prompter = prompter
        self._readers = {
            name: (spec, address)
            for spec in probe.specs
            for address, name in spec.antenna_names().items()
        }
        self._tile = ""
        self._jams: list[jamming.Jam] = []
        self._reach_mm: dict[str, int] = {}
        self._steady_gains: dict[str, list[int]] = {}
        self._needed_wait_us: dict[str, int] = {}
        self._overheard: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
        """By antenna and gain: the other antennas on whose places it heard the tile."""

    def run(self, first: str) -> Iterator[Finding]:
        """`first` is the antenna whose reach is measured."""
        probe = self._probe
        trouble = self._measure_table() or self._find_tile(first)
        if trouble:
            yield from [*trouble, _NOT_SAVED]
            return
        self._reach_mm[first] = measure_reach(probe, first, self._prompter)
        yield describe_reach(self._reach_mm[first])
        with probe.paused():
            for antenna in self._readers:
                if not self._measure_place(antenna):
                    break
        yield from self._save()

    def _measure_table(self) -> list[Finding]:
        """Tests the wires and finds the jams. Returns what stands in the way of calibrating."""
        probe = self._probe
        if unable := [spec.name for spec in probe.specs if spec not in probe.testable]:
            seen = f"{listed(unable)} cannot be calibrated: it is out, or has older firmware."
            return [failed("bridges", seen, "Plug it in, and update it with `hauntable flash`.")]
        if len(probe.specs) > 1 and not all(map(jamming.senses_fields, probe.specs)):
            ask(self._prompter, probe, "Lay a tag on every antenna, and press Enter.")
        with probe.paused():
            findings, sound = check_wires(probe, self._config, self._places)
            self._jams = jamming.find_jams(probe, sound)
        return [finding for finding in findings if finding.verdict == "failed"]

    def _find_tile(self, antenna: str) -> list[Finding]:
        probe, name = self._probe, label(antenna, self._places)
        self._tune(self._readers[antenna][0], DEFAULT_GAIN, _LONGEST_WAIT_US)
        request = f"Take every tag off the table. Lay one tile over the coil of {name},"
        ask(self._prompter, probe, f"{request} and press Enter.")
        probe.wait(_SETTLE_SECONDS)
        uids = probe.reads.get(antenna) or frozenset()
        if len(uids) != 1:
            seen = f"It reads {counted(len(uids), 'tag')}, and should read one."
            return [failed(f"reader {name}", seen, "Check the tile, and that this is its place.")]
        [self._tile] = uids
        return []

    def _measure_place(self, antenna: str) -> bool:
        """False if the maker wants to skip the rest."""
        name = label(antenna, self._places)
        request = f"Lay the tile over the coil of {name}, and press Enter. [s skips the rest]"
        if ask(self._prompter, self._probe, request) == "s":
            return False
        gains = [gain for gain in _GAINS if self._is_steady(antenna, gain, _LONGEST_WAIT_US)]
        self._steady_gains[antenna] = gains
        if not gains:
            return True
        waits = (wait for wait in _STORED_WAIT_US if self._is_steady(antenna, gains[0], wait))
        self._needed_wait_us[antenna] = next(waits, _LONGEST_WAIT_US)
        if len(self._readers) > 1:
            self._listen_elsewhere(antenna)
            self._prompter.tell(f"Slide it slowly round the edge of {name}, and then press Enter.")
            while True:
                self._listen_elsewhere(antenna)
                if self._prompter.answer() is not None:
                    break
        return True

    def _tune(self, spec: BridgeSpec, gain: int, wait_us: int) -> None:
        tuning = spec.tuning._replace(power_up_us=wait_us, gains=(gain,) * len(spec.antennas))
        self._probe.hub.tune(spec.name, tuning)

    def _is_steady(self, antenna: str, gain: int, wait_us: int) -> bool:
        spec, address = self._readers[antenna]
        self._tune(spec, gain, wait_us)
        return self._probe.listen(spec, [address], _TRIES, self._tile)[address] >= _STEADY

    def _listen_elsewhere(self, home: str) -> None:
        wait_us = max(DEFAULT_POWER_UP_US, self._needed_wait_us[home])
        for spec in self._probe.specs:
            names = spec.antenna_names()
            others = [address for address, name in names.items() if name != home]
            # The tile is moving, so one quick pass picks the few readers that get every gain.
            near = self._hearing(spec, others, MAX_GAIN, wait_us, 1)
            self._note_overheard([names[address] for address in near], MAX_GAIN, home)
            for gain in _GAINS if near else ():
                heard = self._hearing(spec, near, gain, wait_us, _CROSSTALK_TRIES)
                self._note_overheard([names[address] for address in heard], gain, home)

    def _note_overheard(self, antennas: Sequence[str], gain: int, home: str) -> None:
        for antenna in antennas:
            self._overheard[antenna, gain].add(home)

    def _hearing(
        self, spec: BridgeSpec, addresses: Sequence[int], gain: int, wait_us: int, tries: int
    ) -> list[int]:
        self._tune(spec, gain, wait_us)
        heard = self._probe.listen(spec, addresses, tries, self._tile)
        return [address for address in addresses if heard[address]]

    def _save(self) -> Iterator[Finding]:
        bridges = dict(self._earlier.bridges)
        findings: list[Finding] = []
        if self._jams:
            seen = jamming.describe(self._jams, self._places)
            findings.append(ok("jamming", f"{seen} They will take turns."))
        for spec in self._probe.specs:
            bridges[spec.name] = self._settings(spec, findings)
        self._config.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace(self._earlier, bridges=bridges).save(self._config.folder)
        yield from findings
        if rest := len(self._readers) - len(self._steady_gains):
            seen = f"You skipped {counted(rest, 'reader')}, whose settings stay as they were."
            yield skipped("other readers", seen, "Run this again to measure them.")
        path = self._config.folder / FILE_NAME
        yield ok("calibration", f"It is saved in {path}. The daemon uses it from its next start.")

    def _settings(self, spec: BridgeSpec, findings: list[Finding]) -> BridgeCalibration:
        earlier = self._earlier.of(spec)
        gains, reach_mm = dict(earlier.gains), dict(earlier.reach_mm)
        for address, antenna in spec.antenna_names().items():
            if antenna in self._reach_mm:
                reach_mm[address] = self._reach_mm[antenna]
            if antenna in self._steady_gains:
                gains[address], finding = self._choose_gain(antenna)
                findings.append(finding)
        wait_us = self._choose_wait(spec, earlier.power_up_us)
        if wait_us != earlier.power_up_us:
            seen = f"Tags get {wait_us} µs to power up."
            if configured := self._config.bridges[spec.name].power_up_us:
                seen = f"Tags need {wait_us} µs to power up, but the config's {configured} is used."
            findings.append(ok(f"bridge {spec.name}", seen))
        shared = jamming.must_share(spec, self._jams)
        return BridgeCalibration(spec.chip, wait_us, shared, gains, reach_mm)

    def _choose_wait(self, spec: BridgeSpec, earlier_us: int | None) -> int | None:
        """The wait is shortened only if every antenna of the bridge was measured."""
        antennas = spec.antenna_names().values()
        needed = [self._needed_wait_us[name] for name in antennas if name in self._needed_wait_us]
        if not needed:
            return earlier_us
        wait_us = _STORED_WAIT_US[max(needed)]
        is_longer = wait_us > (earlier_us or DEFAULT_POWER_UP_US)
        return wait_us if is_longer or len(needed) == len(antennas) else earlier_us

    def _choose_gain(self, antenna: str) -> tuple[int, Finding]:
        part, steady = f"reader {label(antenna, self._places)}", self._steady_gains[antenna]
        if not steady:
            fix = "Check that the tile lay on this place, over the coil, and keep metal away."
            return DEFAULT_GAIN, failed(part, "It does not read the tile steadily.", fix)
        clean = [gain for gain in steady if not self._overheard[antenna, gain]]
        overheard = sorted(self._overheard[antenna, steady[0]])
        others = listed(label(other, self._places) for other in overheard) if overheard else ""
        if not clean:
            seen = f"It hears {others} at every gain at which it reads its own place."
            return steady[0], warning(part, seen, "Move the antennas apart, or use smaller tags.")
        gain = clean[0]
        if gain == DEFAULT_GAIN:
            return gain, ok(part, "It reads its own place and no other, at the default gain.")
        if not others:
            return gain, ok(part, f"It needs a gain of {gain} of {MAX_GAIN} to read its place.")
        seen = f"It heard {others}, and at a gain of {gain} of {MAX_GAIN} it does not."
        return gain, ok(part, f"{seen} Check its stacks with `--stack 4 --antenna {antenna}`.")
