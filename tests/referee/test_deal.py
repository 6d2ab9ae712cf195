"""Setting up, when a stack reads only while it is fanned out."""

from tests.pipeline.benches import CASEY, dealing, view


def nearly_dealt():
    """All is in place but Casey. Gives the bench, and the attic's tiles."""
    bench = dealing()
    bench.deal()
    bench.move(CASEY, None)
    bench.settle()
    assert bench.table.stage == "dealing"
    return bench, sorted(p for p, place in bench.simulated.pieces.items() if place == "attic")


def test_a_tile_that_was_read_while_fanned_counts_once_it_is_stacked():
    bench, (bottom, *_) = nearly_dealt()
    bench.bridges.weaken(bench.simulated.uids[bottom], 0.0, bench.now)
    bench.wait(3)
    bench.move(CASEY, "gate")
    bench.wait(3)
    match = bench.table.match_info()
    assert bottom not in bench.table.observation.pieces
    assert (bench.table.stage, view(bench).guidance.state) == ("playing", "ready")
    assert bottom.kind in match.game.fact(match.state, "attic.stack")
    assert len(match.game.fact(match.state, "attic.stack")) == 4


def test_a_tile_that_is_seen_elsewhere_is_not_remembered():
    bench, (bottom, *_) = nearly_dealt()
    bench.move(bottom, "tower")
    bench.move(CASEY, "gate")
    bench.wait(3)
    assert (bench.table.stage, view(bench).guidance.state) == ("dealing", "chore")
