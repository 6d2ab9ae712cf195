from collections import Counter
from random import Random

import pytest

from controller.games.finders_creepers.state import GEAR, TILES, hiding
from controller.rules.errors import Refused
from controller.rules.pieces import Dealt
from controller.rules.play import TABLE, Action
from controller.texts import Wording
from tests.games.finders_creepers.playing import (
    by_chance,
    deal_action,
    open_game,
    own_data,
    staged,
    verdict,
)

GAME = open_game()


def fair():
    return {place: list(kinds) for place, kinds in GAME.deal(Random(1)).items()}


def objection(lying, blind=(), vouched=False):
    with pytest.raises(Refused) as refused:
        GAME.check_deal(GAME.start(), Dealt(lying, frozenset(blind), vouched))
    return refused.value


def room_with(lying, tile):
    return next(room for room in GAME.ruleset.rooms if tile in lying[room])


def begin(game, seed=1):
    random = Random(seed)
    state = game.apply(game.start(), deal_action(game, random)).state
    return game.apply(state, by_chance(game, state, random))


def test_a_fair_deal_has_gear_on_top_of_every_stack():
    lying = fair()
    assert all(set(lying[room][:3]) <= set(GEAR) for room in GAME.ruleset.rooms)
    dealt = Counter(tile for room in GAME.ruleset.rooms for tile in lying[room])
    assert dealt == dict.fromkeys(GEAR, 7) | {"holy": 4, "haunted": 2}
    assert lying["side"] == ["haunted"] * 4


def test_a_tile_in_the_wrong_room_names_the_room_with_five():
    lying = fair()
    lying["attic"].append(lying["cellar"].pop(0))
    refusal = objection(lying, vouched=True)
    assert (refusal.reason, refusal.places) == ("bad-deal", ("attic",))


def test_a_stack_with_two_gear_tiles_is_named_and_its_tiles_are_not():
    lying = fair()
    haunted, holy = room_with(lying, "haunted"), room_with(lying, "holy")
    lying[haunted][0], lying[holy][3] = lying[holy][3], lying[haunted][0]
    refusal = objection(lying)
    assert (refusal.reason, refusal.places) == ("bad-deal", (haunted,))
    assert not set(refusal.text.args.values()) & set(TILES)


@pytest.mark.parametrize(
    ("taken", "laid", "words"),
    [("holy", "haunted", "Too many Haunted"), ("haunted", "holy", "more tiles of one kind")],
)
def test_a_wrong_mix_names_no_room(taken, laid, words):
    lying = fair()
    lying[room_with(lying, taken)][3] = laid
    refusal = objection(lying)
    assert words in Wording(GAME.setup.game).say(refusal.text)
    assert refusal.places == ()


def test_spare_gear_cannot_stand_in_for_a_holy_object():
    data = own_data()
    data["tiles"]["gear"]["net"] = 8
    lying = fair()
    lying[room_with(lying, "holy")][3] = "net"
    game = open_game(data=data)
    with pytest.raises(Refused) as refused:
        game.check_deal(game.start(), Dealt(lying, frozenset()))
    assert refused.value.text.key == "refused.bad-deal.mix"


@pytest.mark.parametrize(("kind", "place"), [("ruth", "attic"), ("net", "casey.tray")])
def test_a_piece_off_its_start_is_pointed_out(kind, place):
    lying = fair()
    lying.setdefault(place, []).append(kind)
    refusal = objection(lying)
    assert (refusal.reason, refusal.places[0]) == ("bad-deal", place)


def test_a_missing_figurine_can_be_vouched_for():
    assert objection(fair() | {"gate": ["casey"]}).reason == "deal-unread"


@pytest.mark.parametrize("blind", [(), ("attic",)])
def test_unread_tiles_are_unknown_once_vouched_for(blind):
    lying = fair() | {"attic": []}
    assert objection(lying, blind).reason == "deal-unread"
    action = GAME.check_deal(GAME.start(), Dealt(lying, frozenset(blind), vouched=True))
    assert GAME.fact(GAME.apply(GAME.start(), action).state, "attic.stack") == ("unknown",) * 4


@pytest.mark.parametrize("stacks", [(), ("net,net,net,net",) * 12])
def test_an_impossible_deal_is_refused(stacks):
    assert verdict(GAME, GAME.start(), Action(TABLE, "deal", stacks))[0] == "malformed"


def test_everyone_is_shown_a_monster_in_each_room():
    state, _, (reveal,) = begin(open_game(3, rules={"reveal-seconds": 45}))
    assert (reveal.seats, reveal.seconds, reveal.together) == (("casey", "ruth", "diego"), 45, True)
    assert len(dict(reveal.shown)) == len(set(dict(reveal.shown).values())) == 12
    assert (state.phase, state.turn, state.turn_number) == ("actions", "casey", 1)


@pytest.mark.parametrize(("monsters", "hidden"), [(5, 5), (20, 12)])
def test_an_owners_monsters_fill_as_many_rooms_as_they_can(monsters, hidden):
    entries = [{"id": f"m{n}", "name": f"Åsa {n}", "gear": ["net"] * 3} for n in range(monsters)]
    game = open_game(data={"monsters": {"format": 1, "monsters": entries}})
    state = begin(game).state
    assert len(hiding(state)) == hidden
    assert {m.id for m in game.view(state, TABLE).monsters} == set(dict(hiding(state)).values())
    assert game.board.names["m4"] == "Åsa 4"


def test_a_shuffle_moves_every_monster_and_shows_everyone():
    random, state = Random(2), begin(GAME).state
    before = hiding(state)
    state = GAME.apply(state, Action("casey", "end-turn")).state
    state = GAME.apply(state, Action(TABLE, "roll", ("blank", "shuffle", "blank"))).state
    assert verdict(GAME, state, Action(TABLE, "shuffle", tuple(GAME.ruleset.rooms)))
    state, _, (reveal,) = GAME.apply(state, by_chance(GAME, state, random))
    assert reveal.shown == hiding(state)
    assert len(reveal.shown) == 12
    assert not set(before) & set(reveal.shown)


def test_waiting_players_get_glimpses_unless_the_host_says_no():
    game = open_game(3)
    state = begin(game).state
    assert game.pending(state).glimpses == (("ruth", "diego"), hiding(state), 2)
    assert open_game(3, rules={"glimpses": False}).pending(state).glimpses is None
    game, state = staged("attic.monster un-ted")
    assert game.pending(state).glimpses is None
