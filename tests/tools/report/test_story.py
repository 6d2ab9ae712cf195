"""Any stretch of a journalled game becomes a story that passes."""

import re

import pytest

from controller.rules.catalogue import boxes
from controller.simulation.stories.runner import StoryFailure
from controller.storage.journal import SqliteJournal
from controller.table.commands import HOST
from controller.tools.report.game_log import JournalledGames
from tests.pipeline.benches import CASEY, playing, tap
from tests.programs import ROOT
from tests.storage.players import Players

SAMPLE = ROOT / "tests/samples/report-1.zip"


def passes(cli, tmp_path, text):
    (tmp_path / "told.story").write_text(text)
    return cli("story", tmp_path / "told.story").code == 0


def played(folder, game, *lobby, seed=1):
    with SqliteJournal.open(folder, durable=False) as journal:
        Players(journal, game, seed, seats=2, lobby=lobby).until("over")
        return JournalledGames(journal).account(1)


@pytest.mark.parametrize("game", boxes())
def test_a_whole_game_and_stretches_of_it_pass(cli, tmp_path, game):
    winner = played(tmp_path, game).stamped[-1][1].seat
    whole = cli("replay", "--data-dir", tmp_path, "--story")
    assert (whole.code, passes(cli, tmp_path, whole.out)) == (0, True)
    assert "table none" not in whole.out
    assert not passes(cli, tmp_path, whole.out.replace(f"winner {winner}", "winner none"))
    for turns, wanted in (("2", [2]), ("3-5", [3, 4, 5])):
        part = cli("replay", "--data-dir", tmp_path, "--story", "--turns", turns).out
        assert list(map(int, re.findall(r"# Turn (\d+)", part))) == wanted
        assert passes(cli, tmp_path, part)


def test_house_rules_are_in_the_story(cli, tmp_path):
    played(tmp_path, "finders-creepers", "rule cancel-seconds 5", "rule glimpses false")
    told = cli("replay", "--data-dir", tmp_path, "--story", "--turns", "1-2").out
    assert "rule glimpses false\nrule cancel-seconds 5" in told
    assert passes(cli, tmp_path, told)


def test_a_game_that_is_on_is_told_only_when_asked_with_its_draft_and_faults(cli, tmp_path):
    with SqliteJournal.open(tmp_path, durable=False) as journal:
        bench = playing(journal=journal)
        tap(bench, "casey", "end-turn")
        tap(bench, HOST, "undo")
        for place in ("tower", "cellar"):
            bench.move(CASEY, place)
            bench.settle()
    ran = cli("replay", "--data-dir", tmp_path, "--story")
    assert (ran.code, ran.out) == (2, "")
    assert "--secrets" in ran.err
    told = cli("replay", "--data-dir", tmp_path, "--story", "--secrets").out
    assert re.search(r"# A fault \(too-far\).*\nhand casey gate cellar\n", told)
    assert "expect casey.at cellar" in told
    assert "end-turn" not in told
    assert passes(cli, tmp_path, told)


def test_a_story_that_cannot_pass_says_so(cli, monkeypatch):
    """As on an owner's map with one more door, which a story's default map lacks."""
    monkeypatch.setattr(
        "controller.tools.report.story.play", lambda _: StoryFailure(9, "too far.", False)
    )
    ran = cli("replay", SAMPLE, 1, "--story", "--turns", "2")
    assert (ran.code, ran.out.splitlines()[-1]) == (1, "# This story does not pass: too far.")


@pytest.mark.parametrize(
    "flags",
    [
        "--story --turns 0",
        "--story --turns 900",
        "--story --turns 4-2",
        "--turns 2",
        "--story --json",
    ],
)
def test_a_stretch_that_is_none_gets_one_line(cli, flags):
    ran = cli("replay", SAMPLE, 1, *flags.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
