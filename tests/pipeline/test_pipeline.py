from random import Random

from controller.config.schema import LightsConfig
from controller.outputs.lights.display import LedDisplay
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST
from controller.table.core import Table
from controller.table.journal_types import JournalError
from hardware.presence import ARRIVAL_SECONDS
from tests.pipeline.benches import CASEY, in_lobby, playing, tap, told, view

BUS_CARD = "04A1B2C3D4E580"


def led(bench, place):
    ((bridge, number),) = bench.pipeline.hardware_map.wiring.leds[place]
    return tuple(bench.bridges.leds(bridge)[3 * number : 3 * number + 3])


def test_a_moved_piece_becomes_an_action():
    bench = playing()
    bench.move(CASEY, "cellar")
    bench.settle()
    assert told(bench) == [("move", "cellar")]


def test_a_press_waits_for_the_piece_set_down_just_before_it():
    bench = playing()
    bench.wait(1)
    bench.move(CASEY, "cellar")
    bench.wait(0.15)
    bench.bridges.press("end-turn", bench.now)
    bench.wait(2)
    assert told(bench)[:2] == [("move", "cellar"), ("note",)]


def test_the_first_light_comes_before_the_piece_has_settled():
    moved, untouched = (playing(display=LedDisplay(LightsConfig(), {})) for _ in range(2))
    moved.wait(10)
    moved.move(CASEY, "cellar")
    while not moved.pipeline.presence.arrivals():
        moved.wait(0.01)
    moved.wait(ARRIVAL_SECONDS / 4)
    untouched.wait(moved.now - untouched.now)
    assert led(moved, "cellar") != led(untouched, "cellar")
    assert led(moved, "tower") == led(untouched, "tower")
    assert view(moved).play == view(untouched).play


def test_the_leds_keep_to_the_owner_s_brightness():
    def brightest(brightness):
        bench = playing(display=LedDisplay(LightsConfig(brightness, 20_000), {}))
        bench.wait(10)
        return max(bench.bridges.leds("pico1"))

    assert 0 == brightest(0) < brightest(0.3) < brightest(1)


def test_a_bus_card_is_no_piece_but_enrolment_can_see_it():
    bench = playing()
    antenna = bench.simulated.antennas["attic"]
    bench.bridges.place(BUS_CARD, antenna, bench.now)
    bench.settle()
    assert (view(bench).guidance.state, told(bench)) == ("ready", [])
    assert bench.pipeline.presence.snapshot.tags[BUS_CARD] == antenna


def test_a_piece_is_given_a_new_tag_in_mid_game(monkeypatch):
    bench = playing()
    hardware_map, old = bench.pipeline.hardware_map, bench.simulated.uids[CASEY]
    bench.bridges.lift(old, bench.now)
    bench.bridges.place(BUS_CARD, bench.simulated.antennas["gate"], bench.now)
    bench.settle()
    assert view(bench).guidance.state == "waiting"
    pieces = {BUS_CARD if uid == old else uid: piece for uid, piece in hardware_map.pieces.items()}
    monkeypatch.setattr(bench.pipeline, "_fit", lambda *_: hardware_map._replace(pieces=pieces))
    bench.pipeline.refit(bench.now)
    bench.wait(0.01)
    assert view(bench).guidance.state == "ready"


def test_an_unplugged_bridge_is_not_an_empty_board():
    bench = playing()
    bench.bridges.unplug("pico1", bench.now)
    bench.wait(10)
    assert "attic" in view(bench).dead
    assert view(bench).guidance.state == "ready"
    bench.bridges.plug("pico1", bench.now)
    bench.wait(10)
    assert (view(bench).dead, view(bench).guidance.state, told(bench)) == ((), "ready", [])


def test_the_rooms_wiring_reads_no_tray():
    assert "casey.tray" in view(playing(stock="rooms")).blind
    assert "casey.tray" not in view(playing(stock="full")).blind


def test_another_game_needs_no_restart():
    bench = in_lobby()
    bench.settle()
    for line in ("game spokjagarna", "add red shared", "add blue shared", "start"):
        tap(bench, HOST, line)
    bench.deal()
    bench.settle()
    assert (view(bench).game, view(bench).stage, view(bench).dead) == ("spokjagarna", "playing", ())


def test_a_restart_takes_up_the_game_and_the_draft():
    journal = SqliteJournal.in_memory()
    bench = playing(journal=journal)
    bench.move(CASEY, "cellar")
    bench.settle()
    before = view(bench).play
    bench.drain()
    bench.restart(Table(journal, Random(2), bench.now))
    bench.wait(5)
    assert (view(bench).play, view(bench).guidance.state, told(bench)) == (before, "ready", [])


def test_an_idle_table_writes_nothing(monkeypatch):
    journal = SqliteJournal.in_memory()
    bench = playing(journal=journal)
    # Long enough for the table to give up waiting for the first reveal.
    bench.wait(400)
    writes = []
    monkeypatch.setattr(journal, "write", writes.append)
    bench.wait(120)
    assert (bench.table.stage, writes) == ("playing", [])


def test_a_piece_moved_in_a_power_cut_is_no_move_though_the_journal_then_fails(monkeypatch):
    def full(_):
        raise JournalError("The disk is full.")

    journal = SqliteJournal.in_memory()
    bench = playing(journal=journal)
    bench.move(CASEY, "cellar")
    with monkeypatch.context() as patch:
        patch.setattr(journal, "write", full)
        bench.restart(Table(journal, Random(2), bench.now, unwatched=True))
        bench.wait(5)
        assert view(bench).hold
    bench.wait(5)
    assert (view(bench).guidance.state, told(bench)) == ("chore", [])
