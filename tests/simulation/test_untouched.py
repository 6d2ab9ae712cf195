"""A million inventories of antennas that no hand has touched, with every fault of the readers."""

from functools import partial
from itertools import cycle
from random import Random

import pytest

from controller.rules.catalogue import box
from controller.simulation.bench import Bench
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST, Command
from controller.table.core import Table
from firmware_bridge.virtual import ROUGH, VirtualTable
from hardware.presence import Presence

SECONDS_A_SWEEP = 0.1


@pytest.mark.parametrize(
    ("game", "polls"), [("finders-creepers", 250_000), ("spokjagarna", 750_000)]
)
def test_an_untouched_table_makes_no_action(game, polls):
    table = Table(SqliteJournal.in_memory(), Random(1), 0.0, game=game)
    bench = Bench(table, Random(1), bridges=partial(VirtualTable, faults=ROUGH))
    for seat in box(game).seats:
        table.join(seat, "", seat, bench.now)
    bench.command(Command("1", HOST, "start"))
    bench.deal()
    bench.wait(30)
    match = table.match_info()
    # With the dice cast, a figurine that seemed to move would be a move.
    bench.command(Command("2", match.pending.turn, "roll"))
    assert table.stage == "playing"
    match = table.match_info()
    state, actions = match.state, [entry for entry in match.entries if entry.kind == "action"]
    while polls > 0:
        polls -= bench.bridges.sweep(bench.now)
        bench.wait(SECONDS_A_SWEEP)
        assert table.match_info().state is state
    entries = table.match_info().entries
    assert [entry for entry in entries if entry.kind == "action"] == actions


def test_the_presence_filter_alone_hides_a_million_polls_worth_of_misses():
    """Raw reads, with none of the bridge's second tries."""
    lying = {"attic": ["net", "torch", "holy"], "cellar": ["ruth"], "gate": ["casey"]}
    presence, chance = Presence(lying, 0.0), Random(1).random
    for antenna, uids in lying.items():
        presence.report(antenna, uids, 0.0)
    assert len(presence.poll(1.0).tags) == 5
    for poll, antenna in zip(range(1_000_000), cycle(lying)):
        now = 1 + poll * 0.02
        presence.report(antenna, [uid for uid in lying[antenna] if chance() > 0.06], now)
        assert presence.poll(now) is None
