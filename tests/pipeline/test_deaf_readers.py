import pytest

from controller.pipeline.deaf_readers import SUSPECT_SECONDS
from controller.table.commands import HOST
from tests.pipeline.benches import CASEY, Logged, playing, tap, told, view

LONG_ENOUGH = SUSPECT_SECONDS + 2


def pieces_at(bench, place):
    return [piece for piece, at in bench.simulated.pieces.items() if at == place]


def move_all(bench, pieces, place):
    for piece in pieces:
        bench.move(piece, place)


def unread(bench, place):
    """The readers cannot tell a deaf reader from a scooped stack, so this stands for both."""
    pieces = pieces_at(bench, place)
    move_all(bench, pieces, None)
    return pieces


def test_play_goes_on_past_a_deaf_reader_and_its_return_is_no_move():
    game = Logged()
    bench = game.bench
    bench.move(CASEY, "cellar")
    bench.settle()
    tiles = unread(bench, "hallway")
    bench.move(CASEY, None)
    bench.wait(2)
    assert (view(bench).guidance.state, view(bench).dead) == ("waiting", ())
    bench.wait(SUSPECT_SECONDS)
    assert view(bench).dead == ("hallway",)
    (warning,) = game.said("warning")
    assert "The reader of the hallway lost all its tags at once" in warning
    assert "deaf" in game.health()["readers"]
    bench.drain()
    tap(bench, "casey", "move hallway")
    assert (told(bench)[-1], view(bench).guidance.state) == (("move", "hallway"), "ready")
    play = view(bench).play
    for piece in (*tiles, CASEY):
        bench.move(piece, "hallway")
        bench.wait(0.3)
    bench.settle()
    assert (view(bench).dead, view(bench).guidance.state) == ((), "ready")
    assert (view(bench).play, told(bench), game.health()["readers"]) == (play, [], None)
    assert "The reader of the hallway is back" in game.said("info")


@pytest.mark.parametrize("stock", ["full", "rooms"])
@pytest.mark.parametrize("seconds", [3, LONG_ENOUGH])
def test_a_stack_that_is_scooped_up_and_put_back_changes_nothing(stock, seconds):
    bench = playing(stock=stock)
    play, tiles = view(bench).play, unread(bench, "cellar")
    bench.wait(seconds)
    move_all(bench, tiles, "cellar")
    bench.wait(LONG_ENOUGH)
    assert (view(bench).play, view(bench).dead, told(bench)) == (play, (), [])
    assert view(bench).guidance.state == "ready"


def test_a_walk_into_a_room_whose_stack_is_in_a_hand_counts():
    bench = playing()
    unread(bench, "cellar")
    bench.wait(LONG_ENOUGH)
    assert view(bench).dead == ("cellar",)
    bench.move(CASEY, "cellar")
    bench.settle()
    assert (told(bench), view(bench).dead) == ([("move", "cellar")], ())


def test_a_stack_that_turns_up_elsewhere_clears_its_reader_and_is_guided_back():
    bench = playing()
    tiles = unread(bench, "attic")
    bench.wait(LONG_ENOUGH)
    move_all(bench, tiles, "tower")
    bench.settle()
    guidance = view(bench).guidance
    assert (view(bench).dead, guidance.state, guidance.target) == ((), "fault", "attic")


def lift_a_lone_figurine(bench):
    bench.move(CASEY, "cellar")
    bench.settle()
    assert len(unread(bench, "gate")) == 1


def lift_a_stack_tile_by_tile(bench):
    for tile in pieces_at(bench, "attic"):
        bench.move(tile, None)
        bench.wait(1.5)


def sweep_the_board(bench):
    move_all(bench, list(bench.simulated.pieces), None)


def tidy_up_after_the_game(bench):
    tap(bench, HOST, "abandon")
    unread(bench, "attic")


@pytest.mark.parametrize(
    "act",
    [lift_a_lone_figurine, lift_a_stack_tile_by_tile, sweep_the_board, tidy_up_after_the_game],
)
def test_no_reader_is_blamed_when_players(act):
    bench = playing()
    act(bench)
    bench.wait(LONG_ENOUGH)
    assert view(bench).dead == ()


def test_a_verdict_ends_with_the_game():
    bench = playing()
    unread(bench, "attic")
    bench.wait(LONG_ENOUGH)
    assert view(bench).dead == ("attic",)
    tap(bench, HOST, "abandon")
    bench.wait(0.1)
    assert view(bench).dead == ()


def test_no_reader_is_judged_during_a_pause():
    bench = playing()
    tap(bench, HOST, "pause")
    unread(bench, "attic")
    bench.wait(LONG_ENOUGH)
    assert view(bench).dead == ()
    tap(bench, HOST, "resume")
    bench.wait(LONG_ENOUGH)
    assert view(bench).dead == ("attic",)


@pytest.mark.parametrize("stock", ["full", "rooms"])
def test_a_player_whose_own_room_goes_deaf_can_end_the_turn(stock):
    bench = playing(stock=stock)
    bench.move(CASEY, "cellar")
    bench.settle()
    bench.drain()
    unread(bench, "cellar")
    bench.wait(LONG_ENOUGH)
    assert (view(bench).dead, view(bench).guidance.state, told(bench)) == (("cellar",), "ready", [])
    tap(bench, "casey", "end-turn")
    bench.wait(1)
    assert [reply.reason for output in bench.drain() for _, reply in output.replies] == [None]
