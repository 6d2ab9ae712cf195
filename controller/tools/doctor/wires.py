"""Finds which wire of a bridge is at fault.

`_measure` has the bridge test its readers at a slow SPI speed, so that long leads do not pass for
broken ones. It writes each reader's address to a spare register without using BUSY, reads it back,
resets the chips, reads it again, and starts each field. That gives each reader one symptom.

`WireCheck` then reasons across the readers. Two addresses that hold the same value share a reader,
so an address line is stuck. A symptom that all readers have points to a shared wire, and one that
follows an address bit points to a decoder. Any other is the reader's own. Last, the readers that
are sound are tried at each SPI speed up to the configured one.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from controller.config.schema import BridgeConfig
from controller.tools.doctor.bridge_probe import BridgeProbe
from controller.tools.doctor.findings import Finding, failed, label, listed, ok
from firmware_bridge.pico import pins
from firmware_bridge.spec import BridgeSpec
from hardware.readers.chips import CHIPS
from hardware.scanning.self_test import MARK, OK

# None above the configured speed is tried: a garbled command could write to a PN5180's EEPROM.
_SPEEDS_KHZ = (250, 500, 1_000, 2_000, 4_000)
OTHER_FIELD_ERROR = "another field is on"
_ADDRESS_BITS = range(4)
_DECODER_OUTPUTS = 8
_PI_SPI = {0: {"MISO": 9, "MOSI": 10, "SCK": 11}, 1: {"MISO": 19, "MOSI": 20, "SCK": 21}}


class Symptom(Enum):
    """In the order of the tests. A reader has the first that applies."""

    SILENT = auto()
    STUCK = auto()
    NO_DATA = auto()
    NO_RESET = auto()
    NO_BUSY = auto()
    NO_START = auto()
    NO_FIELD = auto()
    OTHER_FIELD = auto()


class _Advice(NamedTuple):
    """What was `seen`, and the fix if one reader shows it, or all. `{SCK}` is that signal's pin."""

    seen: str
    own: str
    shared: str


_ADVICE = {
    Symptom.SILENT: _Advice(
        "no sign of life",
        "Check its NSS, SCK, 3.3 V and ground wires.",
        "Check {SELECT}, {SCK}, the 3.3 V supply and ground, and then that {RESET} is high and"
        " `chip` is right.",
    ),
    Symptom.STUCK: _Advice(
        "stays busy and takes no command",
        "Check that its NSS is not held low. If it is not, cut the power once, and then try"
        " another module.",
        "Check that neither {RESET} nor {SELECT} is held low.",
    ),
    Symptom.NO_DATA: _Advice(
        "takes commands, but no data comes back",
        "Check its MISO and MOSI wires.",
        "Check {MISO} and {MOSI}, and that they are not swapped. One faulty module can hold MISO"
        " too, so unplug them in turn.",
    ),
    Symptom.NO_RESET: _Advice(
        "answers, but keeps its registers through a reset",
        "Check its RST wire.",
        "Check {RESET}, which goes to every reader's RST.",
    ),
    Symptom.NO_BUSY: _Advice(
        "answers over SPI, but BUSY does not follow",
        "Check its BUSY wire.",
        "Check {BUSY} from the 74HC4067's SIG, and that chip's VCC, GND and EN.",
    ),
    Symptom.NO_START: _Advice(
        "answers, but does not start properly",
        "Measure its 3.3 V, and then try another module.",
        "Measure the 3.3 V supply at the far end, and check that `chip` is right.",
    ),
    Symptom.NO_FIELD: _Advice(
        "answers, but the field does not start",
        "Check its 5 V wire, which feeds the transmitter.",
        "Check the 5 V supply and its fuse. It feeds the transmitters.",
    ),
    Symptom.OTHER_FIELD: _Advice(
        "senses a field that no tested bridge makes",
        "Take phones and other readers away. A bridge with older firmware can cause this too.",
        "Take phones and other readers away. A bridge with older firmware can cause this too.",
    ),
}
# With no BUSY line, a chip that is not selected and one whose reply is lost look the same.
_ADVICE_WITHOUT_BUSY = _ADVICE | {
    Symptom.SILENT: _Advice(
        "no sign of life",
        "Check its SDA (select), SCK, MOSI, MISO, 3.3 V and ground wires, and that RST is high.",
        "Check {SELECT}, {SCK}, {MOSI}, {MISO}, the 3.3 V supply and ground, that RST is high, and"
        " `chip`. Many of these modules hold MISO when not selected, so try one alone.",
    ),
    Symptom.NO_FIELD: _ADVICE[Symptom.NO_START]._replace(seen=_ADVICE[Symptom.NO_FIELD].seen),
}


class _Reading(NamedTuple):
    """One reader's tests. `marks` are the addresses whose marks were read back from it."""

    marks: set[int]
    symptom: Symptom | None
    error: str


class WireCheck:
    """Tests one bridge of a `paused` probe. Afterwards, `sound` lists the readers that passed."""

    def __init__(
        self, probe: BridgeProbe, spec: BridgeSpec, bridge: BridgeConfig, places: Mapping[str, str]
    ) -> None:
        self.sound = list(spec.antennas)
        self._probe = probe
        self._spec = spec
        self._places = places
        self._part = f"wires of {spec.name}"
        self._pins = _pin_names(bridge)
        self._has_decoders = bridge.spi is None or bool(bridge.spi.address)
        self._has_busy = CHIPS[spec.chip].needs_busy_and_reset
        self._speeds = [khz for khz in _SPEEDS_KHZ if khz < bridge.spi_khz] + [bridge.spi_khz]

    def run(self) -> list[Finding]:
        readings = self._measure()
        if aliased := self._check_addresses(readings):
            # Nothing else can be trusted while commands go to the wrong readers.
            self.sound = []
            return [aliased]
        self.sound = [address for address, reading in readings.items() if not reading.symptom]
        findings = [*self._explain_symptoms(readings), *self._sweep_speeds()]
        seen = f"Every reader is reached and starts its field, at up to {self._speeds[-1]} kHz."
        return findings or [ok(self._part, seen)]

    def _test(self, name: str, addresses: Sequence[int]) -> dict[int, str]:
        return self._probe.test(self._spec, name, addresses)

    def _set_speed(self, khz: int) -> None:
        self._probe.hub.tune(self._spec.name, self._spec.tuning._replace(spi_khz=khz))

    def _read_marks(self) -> dict[int, set[int]]:
        marks = {str(MARK + address): address for address in self._spec.antennas}
        read = self._test("read", self._spec.antennas)
        return {
            address: {marks[said]} if said in marks else set() for address, said in read.items()
        }

    def _measure(self) -> dict[int, _Reading]:
        addresses = self._spec.antennas
        self._set_speed(self._speeds[0])
        self._test("reset", addresses)
        # In both orders, because a mark that reaches a second reader shows only if it comes last.
        self._test("mark", addresses[::-1])
        first = self._read_marks()
        self._test("mark", addresses)
        second = self._read_marks()
        starts = self._test("reset", addresses)
        kept = self._read_marks()
        fields = self._test("field", [address for address in addresses if starts[address] == OK])
        readings = {}
        for address in addresses:
            marks, start = first[address] | second[address], starts[address]
            field = fields.get(address, OK)
            symptom = self._symptom(bool(marks), bool(kept[address]), start, field)
            readings[address] = _Reading(marks, symptom, field if start == OK else start)
        return readings

    def _symptom(self, echoes: bool, keeps_mark: bool, start: str, field: str) -> Symptom | None:
        if not echoes:
            if not self._has_busy or start == "BUSY never rises":
                return Symptom.SILENT
            return Symptom.STUCK if start == "BUSY stays high" else Symptom.NO_DATA
        if keeps_mark and self._has_busy:
            return Symptom.NO_RESET
        if start != OK:
            return Symptom.NO_BUSY if start.startswith("BUSY") else Symptom.NO_START
        if field == OTHER_FIELD_ERROR:
            return Symptom.OTHER_FIELD
        return None if field == OK else Symptom.NO_FIELD

    def _check_addresses(self, readings: Mapping[int, _Reading]) -> Finding | None:
        pairs = sorted(
            {
                (min(address, other), max(address, other))
                for address, reading in readings.items()
                for other in reading.marks - {address}
            }
        )
        if not pairs:
            return None
        seen = f"Addresses {listed(pairs[0])} reach the same reader"
        seen += f", as do {len(pairs) - 1} more pairs." if len(pairs) > 2 else "."
        if not self._has_decoders:
            return failed(self._part, seen, "Check that their select wires do not touch.")
        bits = [bit for bit in _ADDRESS_BITS if any((a ^ b) >> bit & 1 for a, b in pairs)]
        lines = listed(self._pins.get(f"A{bit}", f"A{bit}") for bit in bits)
        halves = {address // _DECODER_OUTPUTS for pair in pairs for address in pair}
        where = "the decoders"
        if len(halves) == 1 and len(readings) > _DECODER_OUTPUTS + 2 ** max(bits):
            where = f"the {('first', 'second')[halves.pop()]} 74HC138"
        fix = f"An address line is open or stuck. Check {lines}, all the way to {where}."
        return failed(self._part, seen, fix)

    def _explain_symptoms(self, readings: Mapping[int, _Reading]) -> Iterator[Finding]:
        advice = _ADVICE if self._has_busy else _ADVICE_WITHOUT_BUSY
        groups = {s: [a for a in readings if readings[a].symptom is s] for s in Symptom}
        stuck, no_data = groups[Symptom.STUCK], groups[Symptom.NO_DATA]
        if len(stuck) == 1 and no_data and not self.sound:
            seen = "It stays busy, and no data comes back from the other readers."
            fix = "Its NSS is held low, so it talks over them. Check that wire."
            yield failed(self._reader_part(stuck[0]), seen, fix)
            return
        # A reader that failed an earlier test cannot show a later symptom, so it does not count.
        tested = list(readings)
        for symptom, group in groups.items():
            if not group:
                continue
            seen, own, shared = advice[symptom]
            error = readings[group[0]].error
            said = "" if error == OK else f" The driver says: {error}."
            if shared_fix := self._shared_fix(symptom, group, tested, shared):
                who = "Every reader" if len(group) == len(readings) else f"Readers {listed(group)}"
                yield failed(self._part, f"{who}: {seen}.{said}", shared_fix)
            else:
                sentence = f"{seen[0].upper()}{seen[1:]}.{said}"
                for address in group:
                    yield failed(self._reader_part(address), sentence, own)
            tested = [address for address in tested if address not in group]

    def _shared_fix(
        self, symptom: Symptom, group: list[int], tested: list[int], shared: str
    ) -> str | None:
        """The one fault that explains why just this group has the symptom, if there is one."""
        if len(group) < 2:
            return None
        if not self._has_decoders:
            # Each of these readers has a BUSY wire of its own.
            is_shared = group == tested and symptom is not Symptom.NO_BUSY
            return shared.format_map(self._pins) if is_shared else None
        if group == tested:
            fix = shared.format_map(self._pins)
            if symptom is Symptom.SILENT:
                fix += " Then check the decoders' supply and address lines."
            return fix
        for bit in _ADDRESS_BITS:
            level = group[0] >> bit & 1
            if group != [address for address in tested if address >> bit & 1 == level]:
                continue
            if symptom is Symptom.NO_BUSY:
                return f"Check A{bit} at the 74HC4067's S{bit}."
            if symptom is Symptom.SILENT and 2**bit == _DECODER_OUTPUTS:
                which, a3_pin = ("second", 6) if level else ("first", 5)
                return (
                    f"The {which} 74HC138 selects none of them. Check its supply, SELECT on its"
                    f" pin 4 and A3 on its pin {a3_pin}, and then replace it."
                )
        return None

    def _sweep_speeds(self) -> Iterator[Finding]:
        works = 0
        for khz in self._speeds:
            self._set_speed(khz)
            outcomes = self._test("echo", self.sound)
            if garbled := [address for address, said in outcomes.items() if said != OK]:
                self.sound = [address for address in self.sound if address not in garbled]
                names = self._spec.antenna_names()
                who = listed(label(names[address], self._places) for address in garbled)
                fix = "Shorten the leads, and twist a ground wire with SCK."
                if works:
                    fix += f" Or set `spi_khz = {works}` under [bridges.{self._spec.name}]."
                yield failed(self._part, f"At {khz} kHz, data is garbled for {who}.", fix)
                break
            works = khz
        self._probe.hub.tune(self._spec.name, self._spec.tuning)
        # The tests have changed a register that the driver may need.
        self._test("reset", self.sound)

    def _reader_part(self, address: int) -> str:
        return f"reader {label(self._spec.antenna_names()[address], self._places)}"


def _pin_names(bridge: BridgeConfig) -> dict[str, str]:
    """Each signal's name with its pin, such as "BUSY (GP20)"."""
    signals = ("SCK", "MOSI", "MISO", "RESET", "SELECT", "BUSY")
    if (spi := bridge.spi) is None:
        numbers = {signal: [getattr(pins, signal)] for signal in signals}
        prefix, address = "GP", tuple(pins.ADDRESS)
    else:
        numbers = {signal: [pin] for signal, pin in _PI_SPI[spi.bus].items()}
        reset = [] if spi.reset is None else [spi.reset]
        numbers |= {"RESET": reset, "SELECT": list(spi.selects), "BUSY": list(spi.busy)}
        prefix, address = "GPIO ", spi.address
    numbers |= {f"A{bit}": [pin] for bit, pin in enumerate(address)}
    return {
        signal: f"{signal} ({prefix}{listed(own)})" if own else signal
        for signal, own in numbers.items()
    }
