"""Games of Spökjägarna, played straight on the rules."""

from copy import deepcopy
from random import Random

from controller.games.spokjagarna import BOX
from controller.rules.catalogue import default_data, make_setup
from controller.rules.game import Given
from controller.rules.pieces import Dealt
from controller.rules.play import TABLE, Action, Step

EVERY_EFFECT = {
    "format": 1,
    "tokens": {
        **default_data(BOX.id)["help"]["tokens"],
        "hurry": {"count": 6, "effect": "move", "steps": 2, "text": "Hurry on two steps!"},
        "tea": {"count": 6, "effect": "miss-turn", "text": "Stay for tea."},
        "sing": {"count": 3, "effect": "host", "text": "Sing a song."},
    },
}


def files():
    return deepcopy(default_data(BOX.id))


def open_game(players=2, rules=None, data=None):
    return BOX.open(make_setup(BOX.id, BOX.seats[:players], rules=rules, data=data))


def staged(*lines, players=2, rules=None, data=None):
    setup = make_setup(BOX.id, BOX.seats[:players], rules=rules, data=data)
    return BOX.stage(setup, [Given(line.split()[0], tuple(line.split()[1:])) for line in lines])


def after(game, state, *lines):
    """The last step, with the events of them all. A line is `SEAT VERB ARG...`."""
    step, events = Step(state), ()
    for line in lines:
        seat, verb, *args = line.split()
        step = game.apply(step.state, Action(TABLE if seat == "table" else seat, verb, tuple(args)))
        events += step.events
    return step._replace(events=events)


def dealt(game, random, unread=0.0):
    lying = {
        place: kinds for place, kinds in game.deal(random).items() if random.random() >= unread
    }
    action = game.check_deal(game.start(), Dealt(lying, frozenset(), vouched=True))
    return game.apply(game.start(), action).state


def by_chance(pending, random):
    return Action(TABLE, pending.chance.verb, tuple(map(random.choice, pending.chance.dice)))


def wander(game, random, steps, unread=0.0):
    """Each (state, action, step) of a game in which players and host do anything they may."""
    state = dealt(game, random, unread)
    for _ in range(steps):
        pending = game.pending(state)
        if pending.winner:
            return
        if pending.chance:
            action = by_chance(pending, random)
        else:
            seats = [*game.setup.seats, *([TABLE] if random.random() < 0.03 else [])]
            actions = [each for seat in seats for each in game.legal_actions(state, seat)]
            # Picking the verb first keeps the many moves from crowding out the rest.
            verb = random.choice(sorted({each.verb for each in actions}))
            action = random.choice([each for each in actions if each.verb == verb])
        step = game.apply(state, action)
        yield state, action, step
        state = step.state


def bots_play(game, levels, seed, unread=0.0, most_turns=3000):
    """The final state. Level 0 plays at random."""
    random = Random(seed)
    state = dealt(game, random, unread)
    pairs = zip(game.setup.seats, levels, strict=True)
    bots = {seat: game.bot(seat, level, random) for seat, level in pairs if level}
    while not (pending := game.pending(state)).winner:
        assert pending.turn_number < most_turns
        for seat, bot in bots.items():
            bot.watch(game.view(state, seat))
        if pending.chance:
            action = by_chance(pending, random)
        else:
            seat = next(iter(pending.prompts))
            choose = bots[seat].choose if seat in bots else random.choice
            action = choose(game.legal_actions(state, seat))
        state, _, reveals = game.apply(state, action)
        for reveal in reveals:
            if reveal.seats[0] in bots:
                bots[reveal.seats[0]].see(reveal.shown)
    return state
