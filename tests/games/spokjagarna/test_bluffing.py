"""A duplicate, a blank and the ghost must look the same to everyone but the player who looks."""

import pytest

from controller.rules.pieces import Difference, Hint, Shift
from controller.rules.play import TABLE
from tests.games.spokjagarna.hunts import after, staged

LEFT_LYING = ("knife", "blank", "ghost")


def on_a_token(kind, *lines, rules=None):
    others = [each for each in LEFT_LYING if each != kind][:2]
    return staged(
        "red.at clue-1",
        "red.clues knife",
        f"clue-1.token {kind}",
        *(f"clue-{n}.token {each}" for n, each in enumerate(others, 2)),
        *lines,
        players=3,
        rules=rules,
    )


def outward(game, step):
    state = step.state
    demands = game.layout(state).demands
    meanings = [
        [
            (each.text, each.allows)
            if isinstance(each, Hint)
            else (each.refusal.text, each.refusal.places)
            for each in game.explain(state, Difference((shift,), frozenset()))
        ]
        for demand in demands
        if demand.back
        for target in (None, "shed", "red.board")
        for shift in [Shift(0, demand.kind, demand.place, target, demand.back)]
    ]
    return (
        step.events,
        [(reveal.kind, reveal.seats, reveal.seconds, len(reveal.shown)) for reveal in step.reveals],
        [game.view(state, seat) for seat in ("blue", "green", TABLE)],
        [game.legal_actions(state, seat) for seat in ("red", "blue", "green", TABLE)],
        game.pending(state),
        game.glows(state),
        [(demand.back or demand.kind, demand.place) for demand in demands],
        meanings,
    )


def looked_at(kind, *lines, rules=None):
    game, state = on_a_token(kind, *lines, rules=rules)
    return outward(game, after(game, state, "red look", "table rolled 4"))


@pytest.mark.parametrize("remember", [False, True])
@pytest.mark.parametrize("kind", ["knife", "ghost"])
def test_a_token_that_is_left_looks_like_a_blank(kind, remember):
    rules = {"remember": remember}
    assert looked_at(kind, rules=rules) == looked_at("blank", rules=rules)


def test_a_missed_catch_does_not_say_what_was_there():
    assert looked_at("knife", "red.vacuum yes") == looked_at("blank", "red.vacuum yes")


def test_a_new_clue_does_look_different():
    assert looked_at("book") != looked_at("blank")


@pytest.mark.parametrize("kind", ["knife", "ghost"])
def test_a_token_that_is_entered_by_hand_looks_like_a_blank(kind):
    game, state = on_a_token("unknown")
    asked = after(game, state, "red look", "table rolled 4").state
    entered, blank = (after(game, asked, f"red saw {each}") for each in (kind, "blank"))
    assert outward(game, entered) == outward(game, blank)
    assert entered.state == blank.state


def test_only_its_own_player_sees_what_a_phone_remembers():
    game, state = on_a_token("ghost", rules={"remember": True})
    state = after(game, state, "red look", "table rolled 4").state
    seen = [game.view(state, seat).seen for seat in ("red", "blue", TABLE)]
    assert seen == [(("clue-1", "ghost"),), (), ()]
