from random import Random

import pytest

from controller.games.spokjagarna import BOX
from tests.games.spokjagarna.hunts import EVERY_EFFECT, after, bots_play, open_game, staged


@pytest.mark.parametrize(("rival", "share"), [(0, 0.9), (1, 0.65)])
def test_the_top_level_wins(rival, share):
    game = open_game()
    wins = [bots_play(game, (3, rival), seed).winner == "red" for seed in range(40)]
    wins += [bots_play(game, (rival, 3), seed).winner == "blue" for seed in range(40, 80)]
    assert sum(wins) >= share * len(wins)


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("unread", [0.0, 1.0])
def test_bots_finish_under_any_house_rules(players, unread):
    for seed in range(3):
        random = Random(seed * 10 + players)
        rules = {rule.id: random.choice(rule.choices) for rule in BOX.house_rules}
        game = open_game(players, rules, {"help": EVERY_EFFECT})
        levels = random.choices((1, 2, 3), k=players)
        assert bots_play(game, levels, seed, unread).winner in game.setup.seats


def choice(game, bot, state):
    bot.watch(game.view(state, "red"))
    return str(bot.choose(game.legal_actions(state, "red")))


@pytest.mark.parametrize("circle", ["clue-1", "clue-2"])
def test_a_cunning_bot_suspects_the_token_that_a_player_with_no_clues_left(circle):
    other = "clue-2" if circle == "clue-1" else "clue-1"
    game, state = staged(
        "path clue-1 start-1 clue-2",
        f"{circle}.token ghost",
        f"{other}.token knife",
        f"blue.at {circle}",
        "turn blue",
    )
    bot = game.bot("red", 3, Random(1))
    bot.watch(game.view(state, "red"))
    state = after(game, state, "blue look", "table rolled 3", "red roll", "table rolled 1").state
    assert choice(game, bot, state) == f"red move {circle}"


def test_a_cunning_bot_trips_up_whoever_has_a_vacuum():
    game, state = staged(
        "path agda start-1 clue-1 blue-1 start-2 step-1 step-2 step-3 step-4 clue-1",
        "clue-1.token ghost",
        "red.clues book",
        "red.tripwires 1",
        "blue.at start-2",
        "blue.vacuum yes",
    )
    assert choice(game, game.bot("red", 3, Random(1)), state) == "red tripwire blue-1"
