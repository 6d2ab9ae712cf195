"""Under spot coverage, after a deal that was vouched for, a piece may never have been read."""

from controller.referee.observation import Observation, Piece
from controller.referee.referee import Referee, RefereeCheckpoint
from controller.referee.tracker import TrackerCheckpoint
from controller.rules.catalogue import box, make_setup
from controller.rules.game import Given

GAME = "finders-creepers"
FIGURINES = {Piece("casey"): "gate", Piece("ruth"): "gate"}


def after_a_haunted_object_lands_in_the_cellar(*givens):
    game, state = box(GAME).stage(make_setup(GAME, ("casey", "ruth")), givens)
    referee = Referee(game, state, RefereeCheckpoint(tracker=TrackerCheckpoint(whole=False)))
    sensed = frozenset(game.board.tables["full"])
    for pieces in (FIGURINES, FIGURINES | {Piece("haunted", 5): "cellar"}):
        referee.see(Observation(pieces, sensed, spot_coverage=True))
        assert referee.judge() == []
    return referee


def test_a_tile_that_is_first_read_next_door_is_asked_about():
    referee = after_a_haunted_object_lands_in_the_cellar(Given("parlour.flipped", ("haunted",)))
    assert referee.guidance.state == "asking"
    referee.confirm("yes", "tap")
    while referee.judge():
        pass
    assert referee.game.fact(referee.draft.state, "cellar.flipped") == ("haunted",)
    assert referee.guidance.state == "ready"


def test_it_is_a_stray_if_no_room_holds_its_like():
    referee = after_a_haunted_object_lands_in_the_cellar()
    assert (referee.guidance.state, referee.guidance.piece) == ("fault", "stray")
