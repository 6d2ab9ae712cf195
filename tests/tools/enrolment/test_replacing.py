"""In whole games, through the link, the presence filter and the referee."""

from collections import Counter

import pytest

from controller.config.starter import starter_config
from controller.config.tag_registry import TagRegistry
from controller.pipeline.pipeline import Pipeline
from controller.referee.observation import Piece
from controller.rules.errors import Refused
from controller.table.commands import HOST
from controller.tools.enrolment.replacing import UnreadPiece, replace_tag, unread
from tests.pipeline.benches import playing, tap, view
from tests.tools.enrolment.fixtures import GAME, MemoryEnrolment

NEW, CARD = "E0040100000000AA", "E0040100000000BB"
TILE = UnreadPiece("face-down-tile", "attic")


class GameOnBench:
    def __init__(self, game=GAME, seed=1):
        self.bench = bench = playing(game, seed=seed)
        hardware_map = bench.pipeline.hardware_map
        registry = TagRegistry({game: hardware_map.pieces})
        self.progress = MemoryEnrolment(starter_config(game, "full"), game, registry).progress
        self.antennas = hardware_map.wiring.antennas

        def fit(*_):
            return hardware_map._replace(pieces=self.progress.pieces)

        bench.pipeline = Pipeline(bench.table, fit, None, bench.now)
        bench.bridges.connect(bench.now)
        bench.settle()

    @property
    def pieces(self):
        return self.bench.table.match_info().pieces

    def tags(self, place):
        return sorted(u for u, at in self.bench.bridges.tags.items() if at == self.antennas[place])

    def lay(self, uid, place):
        if place:
            self.bench.bridges.place(uid, self.antennas[place], self.bench.now)
        else:
            self.bench.bridges.lift(uid, self.bench.now)
        self.bench.settle()

    def replace(self, piece):
        """The refusal's key, or None."""
        try:
            replace_tag(self.progress, self.pieces, self.bench.pipeline.presence.snapshot, piece)
        except Refused as refusal:
            return refusal.text.key
        self.bench.pipeline.refit(self.bench.now)
        self.bench.step()
        return None

    def actions(self):
        return [e for e in self.bench.table.match_info().entries if e.kind == "action"]


@pytest.mark.parametrize(
    ("game", "piece"),
    [
        (GAME, TILE),
        (GAME, UnreadPiece("face-down-tile", "cellar")),
        ("spokjagarna", UnreadPiece("face-down-token", "clue-3")),
    ],
)
def test_a_face_down_piece_is_itself_again_and_nothing_has_moved(game, piece):
    session = GameOnBench(game)
    old, actions = session.tags(piece.home)[0], session.actions()
    was, guidance = session.progress.pieces[old], view(session.bench).guidance
    assert unread(session.pieces) == []
    session.lay(old, None)
    assert unread(session.pieces) == [piece]
    session.lay(NEW, piece.home)
    assert session.replace(piece) is None
    assert (session.progress.pieces[NEW], old in session.progress.pieces) == (was, False)
    assert (unread(session.pieces), session.actions()) == ([], actions)
    assert view(session.bench).guidance == guidance


def test_the_new_tag_must_be_the_only_unknown_one_where_the_piece_belongs():
    session = GameOnBench()
    assert session.replace(TILE) == "refused.nothing-missing"
    session.lay(session.tags("attic")[0], None)
    session.lay(NEW, "casey.tray")
    assert session.replace(TILE) == "refused.tags.none-new"
    session.lay(NEW, "attic")
    session.lay(CARD, "attic")
    assert session.replace(TILE) == "refused.tags.several-new"
    session.lay(CARD, "gate")
    assert session.replace(TILE) is None


def test_two_unread_tiles_are_refused_whether_or_not_they_are_alike():
    alike = set()
    for room in ("attic", "tower", "nursery", "bedroom", "library", "parlour"):
        session = GameOnBench()
        kinds = {uid: session.progress.pieces[uid].kind for uid in session.tags(room)}
        counts = Counter(kinds.values())
        two = sorted(kinds, key=lambda uid: (-counts[kinds[uid]], kinds[uid]))[:2]
        alike.add(kinds[two[0]] == kinds[two[1]])
        for uid in two:
            session.lay(uid, None)
        session.lay(NEW, room)
        assert session.replace(TILE._replace(home=room)) == "refused.tags.several-unread"
    assert alike == {True, False}


@pytest.mark.parametrize("piece", [UnreadPiece("ruth", "gate"), TILE])
def test_a_piece_that_was_given_up_comes_back_into_play(piece):
    session = GameOnBench()
    tags = session.tags(piece.home)
    old = next((uid for uid in tags if session.progress.pieces[uid] == Piece("ruth")), tags[0])
    was = session.progress.pieces[old]
    session.lay(old, None)
    tap(session.bench, HOST, f"lose {piece.word} {piece.home}")
    assert any(slot.lost for slot in session.pieces.slots)
    session.lay(NEW, piece.home)
    assert session.replace(piece) is None
    assert session.progress.pieces[NEW] == was
    assert not any(slot.lost for slot in session.pieces.slots)


def test_no_good_tag_is_dropped_where_the_table_cannot_tell_which_was_lost():
    session = GameOnBench()
    first, second = [u for u, piece in session.progress.pieces.items() if piece.kind == "net"][:2]
    places = {antenna: place for place, antenna in session.antennas.items()}
    homes = [places[session.bench.bridges.tags[uid]] for uid in (first, second)]
    assert homes[0] != homes[1]
    for uid, home in zip((first, second), homes, strict=True):
        session.lay(uid, None)
        tap(session.bench, HOST, f"lose {TILE.word} {home}")
    session.lay(NEW, homes[0])
    assert session.replace(TILE._replace(home=homes[0])) is None
    assert session.progress.pieces[NEW] == Piece("net", 8)
    assert {first, second} < session.progress.pieces.keys()
    assert unread(session.pieces) == [TILE._replace(home=homes[1])]
