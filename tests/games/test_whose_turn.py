"""A player who is told to wait is told to wait for somebody else, who is being asked."""

from random import Random

import pytest

from controller.rules.catalogue import box, make_setup
from controller.rules.errors import Refused
from controller.rules.game import Given
from controller.rules.play import TABLE, Action, Race
from controller.table.chance import ChanceSource
from controller.texts import Wording

STOCKED = (
    Given("casey.tray", ("holy", "net")),
    Given("ruth.tray", ("holy", "torch")),
    Given("cellar.flipped", ("net", "haunted")),
    Given("hallway.flipped", ("torch",)),
)


def states(game, state, random):
    """A walk through the game by legal actions, with each verb as likely as another."""
    for _ in range(150):
        yield state
        pending = game.pending(state)
        if isinstance(race := pending.chance, Race):
            options = [Action(TABLE, race.verb, (f"{random.choice(game.setup.seats)}=1",))]
        elif pending.chance:
            options = ChanceSource(random).outcomes(pending.chance)
        else:
            options = [a for seat in pending.prompts for a in game.legal_actions(state, seat)]
            if not options:
                return
            verb = random.choice(sorted({action.verb for action in options}))
            options = [random.choice([action for action in options if action.verb == verb])]
        for action in options:
            try:
                state = game.apply(state, action).state
            except Refused:
                continue
            break


@pytest.mark.parametrize(
    ("name", "variant", "rules", "givens"),
    [
        ("finders-creepers", None, {}, STOCKED),
        ("finders-creepers", None, {"real-dice": True}, STOCKED),
        ("finders-creepers", "no-phones", {}, STOCKED),
        ("spokjagarna", None, {}, ()),
        ("spokjagarna", None, {"real-dice": True, "bag": "tapped"}, ()),
    ],
)
def test_not_your_turn_never_says_to_wait_for_oneself_or_for_a_player_who_is_not_asked(
    name, variant, rules, givens
):
    setup = make_setup(name, box(name).seats[:3], variant, rules)
    game, first = box(name).stage(setup, givens)
    tried, wrong, checked = {}, set(), 0
    for state in states(game, first, Random(1)):
        pending = game.pending(state)
        # The table rolls its own dice at once, so no player meets such a state.
        if pending.chance and not isinstance(pending.chance, Race):
            continue
        for seat in pending.prompts:
            tried |= {action.verb: action.args for action in game.legal_actions(state, seat)}
        for action in (Action(seat, *each) for seat in setup.seats for each in tried.items()):
            try:
                game.apply(state, action)
            except Refused as refusal:
                named = refusal.text.args.get("seat")
                sentence = Wording(name).say(refusal.text)
                if refusal.reason == "not-your-turn" and named and named.title() in sentence:
                    checked += 1
                    # "Casey must first discard a tile" tells Casey what to do. "Wait" does not.
                    waits_for_self = named == action.seat and "must" not in sentence
                    if waits_for_self or named not in pending.prompts:
                        wrong.add((action.seat, action.verb, sentence))
    assert checked
    assert wrong == set()
