"""Every wire of the build guide is opened or stuck in turn, and the doctor must name it."""

import re

import pytest

from controller.config.wiring import bridge_specs
from controller.tools.doctor.bridge_probe import BridgeProbe
from controller.tools.doctor.readers import check_wires
from hardware.emulators.faulty_rack import FaultyRack
from tests.programs import ROOT
from tests.tools.doctor.emulated_table import TABLE, TWO_BRIDGES, EmulatedBridge, by_part, troubles

ROOMS = "[bridges.board]\nantennas = 13\n"
SHARED, OWN = "wires of board", "reader board:5"
FIRST, SECOND, MULTIPLEXER = "first 74HC138", "second 74HC138", "74HC4067"
ANY, OPEN = "open low high", "open"

# Where, which wire, how it is broken, the part that is blamed, and what the fix must say.
# A shared line that is shorted at one reader is shorted at the host too, so there it only opens.
FAULTS = [
    ("host", "SCK", ANY, SHARED, "SCK (GP18)"),
    ("host", "MOSI", ANY, SHARED, "MOSI (GP19)"),
    ("host", "MISO", ANY, SHARED, "MISO (GP16)"),
    ("host", "RESET", "open high", SHARED, "Check RESET (GP21), which goes to every reader's RST"),
    ("host", "RESET", "low", SHARED, "neither RESET (GP21) nor SELECT (GP17) is held low"),
    ("host", "SELECT", "open high", SHARED, "Check SELECT (GP17)"),
    ("host", "SELECT", "low", SHARED, "nor SELECT (GP17) is held low"),
    ("host", "BUSY", ANY, SHARED, "Check BUSY (GP20)"),
    ("host", "5 V", OPEN, SHARED, "Check the 5 V supply"),
    ("host", "3.3 V", OPEN, SHARED, "the 3.3 V supply"),
    ("host", "ground", OPEN, SHARED, "and ground"),
    *[
        ("host", f"A{n}", "low high", SHARED, f"Check A{n} (GP1{n}), all the way to the decoders")
        for n in range(4)
    ],
    *[
        (at, f"A{n}", "low high", SHARED, f"Check A{n} (GP1{n}), all the way to the {at}")
        for at in (FIRST, SECOND)
        for n in range(3)
    ],
    (FIRST, "A3", "low", SHARED, "Check A3 (GP13)"),
    (FIRST, "A3", "high", SHARED, "The first 74HC138 selects none"),
    (SECOND, "A3", "low", SHARED, "A3 on its pin 6"),
    (SECOND, "A3", "high", SHARED, "Check A3 (GP13)"),
    *[
        (at, wire, OPEN, SHARED, f"The {at} selects none")
        for at in (FIRST, SECOND)
        for wire in ("SELECT", "3.3 V", "ground")
    ],
    *[(MULTIPLEXER, f"A{n}", "low high", SHARED, f"the 74HC4067's S{n}") for n in range(4)],
    *[(MULTIPLEXER, wire, OPEN, SHARED, "VCC, GND and EN") for wire in ("3.3 V", "ground")],
    (5, "SELECT", "open high", OWN, "Check its NSS"),
    (5, "SELECT", "low", OWN, "Its NSS is held low"),
    (5, "BUSY", ANY, OWN, "Check its BUSY wire."),
    (5, "RESET", OPEN, OWN, "Check its RST wire."),
    (5, "SCK", OPEN, OWN, "SCK"),
    (5, "MOSI", OPEN, OWN, "Check its MISO and MOSI wires."),
    (5, "MISO", OPEN, OWN, "Check its MISO and MOSI wires."),
    (5, "5 V", OPEN, OWN, "Check its 5 V wire"),
    (5, "3.3 V", OPEN, OWN, "3.3 V"),
    (5, "ground", OPEN, OWN, "ground"),
]


def faulty(tmp_path, readers=13, **options):
    return EmulatedBridge(tmp_path, readers, rack_type=FaultyRack, **options)


def wire_findings(bridge, table=ROOMS):
    """The wire tests alone, without the seconds of scanning around them."""
    config = bridge.config(table)
    specs = bridge_specs(config)
    probe = BridgeProbe(specs, bridge.connect(specs), [])
    probe.wait(1, lambda: probe.testable)
    with probe.paused():
        return check_wires(probe, config, {})[0]


@pytest.mark.parametrize(
    ("at", "wire", "state", "part", "fix"),
    [(at, wire, state, *rest) for at, wire, states, *rest in FAULTS for state in states.split()],
    ids=lambda value: str(value)[:14],
)
def test_each_broken_wire_gets_one_failure_that_names_it(tmp_path, at, wire, state, part, fix):
    bridge = faulty(tmp_path)
    bridge.rack.break_wire(wire, state, at)
    [finding] = wire_findings(bridge)
    assert (finding.verdict, finding.part) == ("failed", part)
    assert fix in finding.fix


def test_the_table_of_faults_has_every_signal_of_the_build_guide():
    guide = (ROOT / "docs/building.md").read_text("utf-8")
    signals = set(re.findall(r"^\| GP\d[^|]*\|[^|]*\| (\w+) \|", guide, re.MULTILINE))
    broken = {"ADDRESS" if re.fullmatch(r"A\d", wire) else wire for _, wire, *_ in FAULTS}
    # Those two need eyes and hands: see test_with_a_maker.py.
    assert signals - broken == {"LEDS", "BUTTONS"}


@pytest.mark.parametrize("chip", ["pn5180", "mfrc522"])
@pytest.mark.parametrize("readers", [1, 16])
def test_sound_wires_pass(tmp_path, chip, readers):
    table = f'[bridges.board]\nantennas = {readers}\nchip = "{chip}"'
    assert [f.verdict for f in wire_findings(faulty(tmp_path, readers, chip=chip), table)] == ["ok"]


@pytest.mark.parametrize(
    ("at", "wire", "fix"),
    [(5, "SELECT", "its SDA"), ("host", "A1", "A1 (GP11)"), (SECOND, "3.3 V", "second 74HC138")],
)
def test_mfrc522s_get_their_own_advice(tmp_path, at, wire, fix):
    bridge = faulty(tmp_path, chip="mfrc522")
    bridge.rack.break_wire(wire, "open", at)
    [finding] = wire_findings(bridge, ROOMS + 'chip = "mfrc522"')
    assert fix in finding.fix


def test_one_readers_fault_does_not_hide_a_shared_one(tmp_path):
    bridge = faulty(tmp_path)
    bridge.rack.break_wire("5 V", "open")
    bridge.rack.break_wire("BUSY", "open", 5)
    own, shared = wire_findings(bridge)
    assert (own.part, shared.part) == (OWN, SHARED)
    assert "The driver says: BUSY never rises." in own.seen
    assert "5 V supply" in shared.fix


def test_long_leads_are_given_the_speed_that_works_and_pass_at_it(tmp_path):
    bridge = faulty(tmp_path)
    bridge.rack.max_hertz[12] = 1_500_000
    [finding] = wire_findings(bridge)
    assert finding.seen == "At 2000 kHz, data is garbled for board:12."
    assert "`spi_khz = 1000` under [bridges.board]" in finding.fix
    assert troubles(wire_findings(bridge, ROOMS + "spi_khz = 1000")) == {}


@pytest.fixture
def brief_watch(monkeypatch):
    monkeypatch.setattr("controller.tools.doctor.readers.WATCH_SECONDS", 0.5)


def hardware_troubles(bridge, table):
    findings = bridge.examine(table).everything()
    return [f for f in findings if f.verdict in ("failed", "warning") and f.part not in NOT_WIRES]


NOT_WIRES = ("wiring", "tags")


@pytest.mark.parametrize(("wire", "state"), [("A1", "low"), ("RESET", "open"), ("BUSY", "open")])
def test_the_whole_doctor_says_it_once_and_blames_nothing_else(tmp_path, brief_watch, wire, state):
    bridge = faulty(tmp_path, 3)
    bridge.rack.break_wire(wire, state)
    for number, antenna in enumerate(bridge.antennas):
        antenna.put(f"E00401080000000{number}")
    # Twice, since an open reset line used to pass the first time after power-on.
    for _ in range(2):
        [finding] = hardware_troubles(bridge, TABLE)
        assert (finding.verdict, finding.part) == ("failed", SHARED)
        assert wire in finding.fix


def test_a_deaf_reader_fails_when_every_antenna_has_a_tag(tmp_path, brief_watch):
    bridge = EmulatedBridge(tmp_path)
    for number, antenna in enumerate(bridge.antennas):
        antenna.put(f"E00401080000000{number}")
    assert hardware_troubles(bridge, TABLE) == []
    bridge.chips[2].fail("deaf", lasting=True)
    [finding] = hardware_troubles(bridge, TABLE)
    assert (finding.verdict, finding.part) == ("failed", "reader board:2")
    assert "receiver" in finding.fix


def test_a_phone_on_a_reader_is_named(tmp_path, brief_watch):
    bridge = EmulatedBridge(tmp_path)
    bridge.antennas[2].foreign_field = True
    [finding] = hardware_troubles(bridge, TABLE)
    assert (finding.part, finding.fix[:11]) == ("reader board:2", "Take phones")


@pytest.mark.parametrize("chip", ["pn5180", "mfrc522"])
def test_bridges_that_jam_each_other_fail_until_both_antennas_are_shared(
    tmp_path, brief_watch, chip
):
    bridge = EmulatedBridge(tmp_path, 2, second=2, chip=chip)
    antennas = [antenna for rack in bridge.racks for antenna in rack.antennas]
    antennas[1].beside(antennas[2])
    for number, antenna in enumerate(antennas):
        antenna.put(f"E00401080000000{number}" if chip == "pn5180" else f"DEADBEE{number}")

    def jamming(*shared):
        table = TWO_BRIDGES.format(*(f'chip = "{chip}"\nshared = {each}' for each in shared))
        return by_part(bridge.examine(table).everything())["jamming"]

    finding = jamming([], [])
    assert (finding.verdict, finding.seen) == (
        "failed",
        "These antennas jam each other: a:1 with b:0.",
    )
    assert "`shared = [1]` under [bridges.a] and `shared = [0]` under [bridges.b]" in finding.fix
    assert [jamming([1], []).verdict, jamming([1], [0]).verdict] == ["failed", "ok"]
    assert not any(antenna.field for antenna in antennas)
