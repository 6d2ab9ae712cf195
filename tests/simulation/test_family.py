"""The family plays whole games, and finds each fault of the referee's when its fix is taken out."""

import pytest
from msgspec.structs import replace

from controller.games.finders_creepers import collecting
from controller.games.spokjagarna import explain, explain_figures, verbs
from controller.referee import carries, guidance, referee, search
from controller.referee.referee import Referee
from controller.rules.catalogue import boxes
from controller.rules.play import Weight
from controller.simulation.series import Series, play_one
from controller.simulation.spread import spread
from controller.table.deadline import DeadlineTimer
from controller.table.presses import PressFilter
from controller.table.race import RaceCheckpoint, RaceRun

MOST_GAMES = 40
CREEPERS = Series("finders-creepers", 4, hands="family")
SPOK = Series("spokjagarna", 3, hands="family")
REAL_DICE = SPOK._replace(rules={"real-dice": True, "bag": "tapped"})


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", boxes())
def test_a_family_plays_any_variant_wiring_and_house_rules_to_a_winner(game, seed):
    score = play_one(spread(game, seed), seed).score
    assert score.failure is None, score.story
    assert (score.finished, score.stuck) == (True, False)
    assert score.taps > score.turns > 0


def count_every_press(patch):
    patch(PressFilter, "is_repeat", lambda *_: False)
    patch(PressFilter, "is_for_an_earlier_turn", lambda *_: False)


def let_price_choose_between_decisions(patch):
    best = search._best
    patch(search, "_best", lambda game, legal: best(game, legal)[:1])


def charge_for_the_wrong_tile(patch):
    patch(search, "chore_mistaken_for", lambda *_: [])


def offer_no_run(patch):
    patch(referee, "alternatives", lambda *_: ())


def swallow_an_echo(patch):
    announce = Referee._announce
    patch(Referee, "_announce", lambda self, *e: announce(self, *[x for x in e if x.cue != "note"]))


def run_the_timer_under_a_question(patch):
    patch(DeadlineTimer, "set_running", lambda *_: None)


def count_neither_of_two_holy_objects(patch):
    patch(search, "_answers_to_prompts", lambda found: [])


def offer_still_there_on_any_chore(patch):
    chore = guidance._chore
    patch(guidance, "_chore", lambda *a: (found := chore(*a)) and replace(found, excusable=True))


def ask_for_a_particular_tile(patch):
    patch(collecting, "exchange", lambda moved: None)
    patch(carries, "for_any_of_its_like", lambda assessment, carry: carry)


def lose_an_unseen_move(patch):
    patch(Referee, "_doubt_unseen_move", lambda *_: None)


def keep_a_turn_that_was_taken_too_early(patch):
    patch(explain_figures, "_ends_turn_early", lambda *_: None)
    patch(verbs, "_OTHER_WEIGHTS", {**verbs._OTHER_WEIGHTS, "my-turn": Weight.SPOKEN})
    spoken = search.spoken
    patch(search, "spoken", lambda game, r: spoken(game, r) and r.actions[0].verb != "my-turn")


def call_a_token_turned_before_the_tap_peeking(patch):
    patch(explain, "_may_have_rolled_to_look", lambda *_: False)


def refuse_a_jump_before_the_tap(patch):
    patch(explain_figures, "_helped", lambda *_: ())


def start_the_race_by_a_timer(patch):
    patch(RaceRun, "_is_timed", lambda self: True)


def forget_the_race_at_a_restart(patch):
    patch(RaceRun, "checkpoint", lambda self, now: RaceCheckpoint(1))


def name_the_wrong_place_in_the_sentence_alone(patch):
    sentence = carries.sentence
    patch(carries, "sentence", lambda found, carry: sentence(found, carry._replace(target="attic")))


# Each search starts at a seed that is known to find the fault, only to save time.
FAULTS = [
    (count_every_press, CREEPERS, "nobody meant"),
    (let_price_choose_between_decisions, CREEPERS._replace(seed=1), ""),
    (charge_for_the_wrong_tile, CREEPERS._replace(seed=13), ""),
    (offer_no_run, CREEPERS._replace(seed=5), "did not notice"),
    (swallow_an_echo, CREEPERS, "vanished"),
    (run_the_timer_under_a_question, CREEPERS._replace(seed=1), "cancel"),
    (count_neither_of_two_holy_objects, spread("finders-creepers", 2023), "cancel"),
    (offer_still_there_on_any_chore, CREEPERS, ""),
    (ask_for_a_particular_tile, CREEPERS, "leads nowhere"),
    (lose_an_unseen_move, SPOK._replace(seed=16), "elsewhere"),
    (keep_a_turn_that_was_taken_too_early, REAL_DICE._replace(seed=4), ""),
    (call_a_token_turned_before_the_tap_peeking, REAL_DICE, "look' was refused"),
    (refuse_a_jump_before_the_tap, REAL_DICE._replace(seed=9), "help' was refused"),
    (start_the_race_by_a_timer, CREEPERS, "nobody was ready"),
    (forget_the_race_at_a_restart, CREEPERS._replace(seed=3), "lost the race's scores"),
    (name_the_wrong_place_in_the_sentence_alone, CREEPERS, ""),
]


@pytest.mark.parametrize(
    ("damage", "series", "finding"), [pytest.param(*each, id=each[0].__name__) for each in FAULTS]
)
def test_the_family_finds_a_table_that_would(monkeypatch, damage, series, finding):
    damage(monkeypatch.setattr)
    games = (play_one(series, seed) for seed in range(series.seed, series.seed + MOST_GAMES))
    played = next(each for each in games if each.score.failure)
    assert finding in played.score.failure
    monkeypatch.undo()
    assert play_one(series, played.seed).score.failure is None
