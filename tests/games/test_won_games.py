"""What every game tells of a won game, however oddly it was played."""

from random import Random

import pytest

from controller.rules.catalogue import boxes, make_setup
from controller.rules.errors import Refused
from controller.rules.hindsight import Moment
from controller.rules.pieces import Dealt
from controller.rules.play import TABLE, Action, Race
from controller.table.chance import ChanceSource
from controller.texts import LANGUAGES, Wording

MOST_STEPS = 5000
WHIMS = 0.15


def candidates(game, state, bots, random):
    pending = game.pending(state)
    if isinstance(chance := pending.chance, Race):
        return [Action(TABLE, chance.verb, (f"{random.choice(chance.seats)}=1",))]
    if chance:
        return ChanceSource(random).outcomes(chance)
    seat = random.choice(list(pending.prompts))
    bots[seat].watch(game.view(state, seat))
    choose = random.choice if random.random() < WHIMS else bots[seat].choose
    return [choose(game.legal_actions(state, seat))]


def won_game(game, random):
    """Forgetful bots play it, and now and then do anything at all."""
    bots = {seat: game.bot(seat, 1, random) for seat in game.setup.seats}
    deal = game.check_deal(game.start(), Dealt(game.deal(random), frozenset()))
    state = game.apply(game.start(), deal).state
    moments = [Moment(state, deal, state)]
    while not game.pending(state).winner:
        assert len(moments) < MOST_STEPS
        for action in candidates(game, state, bots, random):
            try:
                moments.append(Moment(state, action, *game.apply(state, action)))
            except Refused:
                continue
            break
        state = moments[-1].after
        for reveal in moments[-1].reveals:
            for seat in reveal.seats:
                bots[seat].watch(game.view(state, seat))
                bots[seat].see(reveal.shown)
    return moments


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("box", boxes().values(), ids=boxes())
def test_secrets_lie_on_the_board_and_remarks_are_whole_sentences(box, seed):
    game = box.open(make_setup(box.id, box.seats[:3]))
    moments = won_game(game, Random(seed))
    secrets, remarks, contests = game.hindsight(moments)
    places = {place.id for place in game.board.places}
    assert {*secrets, *remarks} <= {*range(len(moments))}
    assert {secret.place for each in secrets.values() for secret in each} <= places
    assert all({*contest.scores} <= {*game.setup.seats} for contest in contests)
    said = [remark for each in remarks.values() for remark in each]
    assert said
    for remark in said:
        assert places.issuperset(remark.places)
        for language in LANGUAGES:
            sentence = Wording(box.id, language).say(remark.text)
            assert "{" not in sentence
            assert sentence.lower() != remark.text.key
