import json

import pytest

from controller.storage.journal import FILE_NAME, SqliteJournal
from controller.table.commands import HOST
from tests.pipeline.benches import CASEY, playing, tap


def play_a_turn(journal):
    bench = playing(journal=journal)
    tap(bench, "ruth", "search")
    for place in ("tower", "cellar"):
        bench.move(CASEY, place)
        bench.settle()
    tap(bench, "casey", "scan")
    return bench


@pytest.fixture
def journal(tmp_path):
    with SqliteJournal.open(tmp_path, durable=False) as journal:
        yield journal


def test_it_retells_moves_faults_and_refusals_with_why(cli, tmp_path, journal):
    play_a_turn(journal)
    ran = cli("replay", "--data-dir", tmp_path)
    assert ran.code == 0
    assert "Ruth was refused 'search': " in ran.out
    assert "(not-your-turn)" in ran.out
    assert "Expected Casey at the gate; seen in the tower." in ran.out
    assert "Casey moves to the cellar." in ran.out
    assert "It is not finished." in ran.out


def test_secrets_are_shown_only_when_asked(cli, tmp_path, journal):
    play_a_turn(journal)
    secrets = ("torch", "silver-stake", "Numskull", "numskull", "Shown to Casey:")
    for style in ([], ["--json"]):
        told = cli("replay", "--data-dir", tmp_path, *style).out
        assert [word for word in secrets if word in told] == []
        told = cli("replay", "--data-dir", tmp_path, "--secrets", *style).out
        assert [word for word in secrets if word not in told] == []


def test_an_undone_action_does_not_count(cli, tmp_path, journal):
    bench = play_a_turn(journal)
    before = json.loads(cli("replay", "--data-dir", tmp_path, "--json").out)
    tap(bench, HOST, "undo")
    after = json.loads(cli("replay", "--data-dir", tmp_path, "--json").out)
    assert after["actions"] < before["actions"]
    assert after["digest"] != before["digest"]
    assert (after["winner"], after["finished"]) == (None, False)


def test_games_are_listed_and_picked_by_number(cli, tmp_path, journal):
    assert "No game has been played" in cli("replay", "--data-dir", tmp_path).err
    bench = play_a_turn(journal)
    tap(bench, HOST, "abandon")
    tap(bench, HOST, "start")
    listed = cli("replay", "--data-dir", tmp_path, "--list").out.splitlines()
    assert [line.split(", ")[1] for line in listed] == ["abandoned", "unfinished"]
    assert cli("replay", "--data-dir", tmp_path).out.startswith("Game 2:")
    assert "It was abandoned." in cli("replay", 1, "--data-dir", tmp_path).out
    ran = cli("replay", 3, "--data-dir", tmp_path)
    assert (ran.code, ran.err) == (2, "There is no game 3: the journal has games 1 to 2.\n")


def test_a_folder_with_no_journal_is_bad_input(cli, tmp_path):
    assert cli("replay", "--data-dir", tmp_path).code == 2
    (tmp_path / FILE_NAME).write_text("Not a journal at all, but somebody's shopping list." * 9)
    assert cli("replay", "--data-dir", tmp_path).code == 2
