"""Opens games, and plays them at random straight through the rules."""

from copy import deepcopy
from random import Random

from controller.games.finders_creepers import BOX
from controller.rules.catalogue import default_data, make_setup
from controller.rules.errors import Refused
from controller.rules.game import Given
from controller.rules.pieces import Dealt
from controller.rules.play import TABLE, Action, Race
from controller.table.chance import ChanceSource


def open_game(players=2, variant=None, rules=None, data=None):
    return BOX.open(make_setup(BOX.id, BOX.seats[:players], variant, rules, data))


def staged(*lines, variant=None):
    givens = [Given(fact, tuple(values)) for fact, *values in map(str.split, lines)]
    return BOX.stage(make_setup(BOX.id, BOX.seats[:2], variant), givens)


def own_data():
    return deepcopy(default_data(BOX.id))


def deal_action(game, random, unread=0.0):
    """A fair deal, of which the readers miss a share."""
    lying = {
        place: tuple(kind for kind in kinds if random.random() >= unread)
        for place, kinds in game.deal(random).items()
    }
    return game.check_deal(game.start(), Dealt(lying, frozenset(), vouched=bool(unread)))


def by_chance(game, state, random):
    chance = game.pending(state).chance
    if isinstance(chance, Race):
        winners = random.sample(chance.seats, random.randrange(3))
        return Action(TABLE, chance.verb, tuple(f"{seat}=1" for seat in winners))
    for outcome in ChanceSource(random).outcomes(chance):
        if verdict(game, state, outcome) is None:
            return outcome
    raise AssertionError("the game refuses every outcome")


def at_random(game, state, random):
    """Any legal step, by verb first so that the rare verbs get their share."""
    pending = game.pending(state)
    if pending.chance:
        return by_chance(game, state, random)
    if random.random() < 0.02 and (corrections := game.legal_actions(state, TABLE)):
        return random.choice(corrections)
    actions = [a for seat in game.setup.seats for a in game.legal_actions(state, seat)]
    actions += [pending.deadline.action] if pending.deadline else []
    verb = random.choice(sorted({action.verb for action in actions}))
    return random.choice([action for action in actions if action.verb == verb])


def wander(game, seed, steps, unread=0.0):
    """The steps of a random game, from the deal on."""
    random = Random(seed)
    step = game.apply(game.start(), deal_action(game, random, unread))
    for _ in range(steps):
        yield step
        if step.state.winner:
            return
        step = game.apply(step.state, at_random(game, step.state, random))


def verdict(game, state, action):
    """None if the action is legal, else all that its refusal tells."""
    try:
        game.apply(state, action)
    except Refused as refusal:
        return refusal.reason, refusal.text, refusal.places
    return None
