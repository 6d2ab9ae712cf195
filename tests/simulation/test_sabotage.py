"""The simulator's checks can fail: each part is broken on purpose, and is caught."""

from functools import partial

import pytest
from msgspec.structs import replace

from controller.referee import search
from controller.referee.referee import Referee
from controller.rules.catalogue import box, make_setup
from controller.simulation.series import Series, play_one
from controller.simulation.stories.runner import play
from controller.simulation.stories.script import parse
from controller.table import replay
from hardware import presence

GAME = "finders-creepers"
RULES = type(box(GAME).open(make_setup(GAME, box(GAME).seats)))


@pytest.fixture
def caught(monkeypatch):
    """The first of a few games that fails, having seen it go well once the damage is undone."""

    def play_until_caught(wiring="full", trouble="none", meanwhile=lambda seed, score: None):
        series = Series(GAME, 2, wiring=wiring, hands="clumsy", trouble=trouble)
        played = next(p for p in map(partial(play_one, series), range(5)) if p.score.failure)
        meanwhile(played.seed, played.score)
        monkeypatch.undo()
        assert play_one(series, played.seed).score.failure is None
        return played.score

    return play_until_caught


def test_a_presence_filter_that_believes_crosstalk(monkeypatch, caught):
    def believe(self, antenna, before, reads, since, now):
        self._homes = {uid: home for uid, home in self._homes.items() if home != antenna}
        self._homes |= dict.fromkeys(sorted(reads), antenna)
        self._health[antenna] = presence._Wait(now, now)

    monkeypatch.setattr(presence.Presence, "_compare", believe)
    score = caught(trouble="all")
    assert score.false_actions or score.missed_actions or "is ready, but lacks" in score.failure


def test_a_referee_that_guesses_instead_of_asking(monkeypatch, caught):
    monkeypatch.setattr(search, "needs_word", lambda game, reading: False)
    assert caught("rooms").false_actions > 0


def test_a_referee_that_allows_no_takeback_is_told_by_seed_and_story(monkeypatch, caught, cli):
    def report(seed, score):
        [story] = parse(score.story)
        assert play(story).message.startswith("expected ")
        assert sum(line.step == "lift" for line in story.lines) < 10
        ran = cli("simulate", "--game", GAME, "--hands", "clumsy", "--seed", seed)
        assert ran.code == 1
        assert ran.out.startswith(f"Seed {seed}: {score.failure}\n{score.story}")

    bases = search._baselines
    monkeypatch.setattr(search, "_baselines", lambda *args: [next(bases(*args))])
    assert caught(meanwhile=report).false_actions > 0


def test_a_referee_whose_guidance_misleads(monkeypatch, caught):
    judge = Referee.judge

    def mislead(self, *args):
        steps = judge(self, *args)
        if self.guidance.state == "fault":
            self.guidance = replace(self.guidance, target="attic")
        return steps

    monkeypatch.setattr(Referee, "judge", mislead)
    assert "following the guidance leads nowhere" in caught().failure


def test_a_view_that_shows_where_the_monsters_are(monkeypatch, caught):
    view = RULES.view

    class Leaky:
        def __init__(self, game, state, seat):
            self._view = view(game, state, seat)
            self._monsters = [room.monster for room in state.rooms]

        def __getattr__(self, name):
            return getattr(self._view, name)

        def __eq__(self, other):
            return vars(self) == vars(other)

    monkeypatch.setattr(RULES, "view", lambda *args: Leaky(*args))
    assert "shows a secret" in caught().failure


def test_a_journal_that_loses_the_last_action(monkeypatch, caught):
    original = replay.replay
    monkeypatch.setattr(
        replay, "replay", lambda game, state, entries: original(game, state, list(entries)[:-2])
    )
    assert "replays to another position" in caught().failure
