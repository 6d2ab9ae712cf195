"""Games that began under revision 1 of the rules replay, and play on, as they did then.

Each `games.json` was recorded from seeded legal play by the release that had those rules. For each
game it holds the set-up, the actions, the journal's digest, the final facts, and `choices`: a hash
of every seat's legal actions in every position. A game is `changed` if it meets a rule that
revision 2 changed.
"""

import json
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from controller.rules.catalogue import box, make_setup
from controller.rules.game import Given, Setup
from controller.rules.pieces import Difference, Shift
from controller.rules.play import TABLE
from controller.table import replay
from controller.table.journal_types import Entry, GameOpening, JournalError

SAMPLES = Path(__file__).parents[1] / "samples"
GAMES = ("finders-creepers", "spokjagarna")


def recorded_games():
    for game in GAMES:
        sample = json.loads((SAMPLES / f"{game}-1/games.json").read_text("utf-8"))
        for record in sample["games"]:
            setup = msgspec.convert(record["setup"] | {"data": sample["data"]}, Setup)
            yield pytest.param(setup, record, id=f"{game}: {record['about']}")


each_game = pytest.mark.parametrize(("setup", "record"), list(recorded_games()))


def entries_of(record):
    return [
        Entry("action", 0, TABLE if seat == "table" else seat, verb, tuple(args))
        for seat, verb, *args in map(str.split, record["actions"])
    ]


def outcome(setup, record):
    """The final facts and the hash of the choices, or None if the rules refuse an action."""
    game, state = replay.begin(GameOpening(setup))
    choices = sha256()
    try:
        for _, step in replay.replay(game, state, entries_of(record)):
            legal = (each for seat in setup.seats for each in game.legal_actions(step.state, seat))
            choices.update("\n".join(map(str, legal)).encode())
    except JournalError:
        return None
    facts = {name: list(game.fact(step.state, name)) for name in record["facts"]}
    return facts, choices.hexdigest()


@each_game
def test_an_old_game_replays_to_the_same_position_with_the_same_choices(setup, record):
    assert setup.revision == 1
    assert outcome(setup, record) == (record["facts"], record["choices"])
    assert replay.digest(entries_of(record)) == record["digest"]


@each_game
def test_revision_2_differs_exactly_where_a_rule_changed(setup, record):
    found = outcome(msgspec.structs.replace(setup, revision=2), record)
    assert (found != (record["facts"], record["choices"])) == record["changed"]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_game_begins_under_revision_2(game):
    assert make_setup(game, box(game).seats[:2]).revision == 2


@pytest.mark.parametrize(("revision", "reasons"), [(1, []), (2, ["peeking"])])
def test_a_lifted_tombstone_is_peeking_only_from_revision_2(revision, reasons):
    setup = make_setup("finders-creepers", ("casey", "ruth"), "no-phones")
    game, state = box(setup.game).stage(
        msgspec.structs.replace(setup, revision=revision), [Given("attic.monster", ("un-ted",))]
    )
    lifted = Difference((Shift(0, "un-ted", "attic", None, "tombstone"),), frozenset())
    assert [each.refusal.reason for each in game.explain(state, lifted)] == reasons
