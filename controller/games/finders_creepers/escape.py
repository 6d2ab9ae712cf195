"""The Grand Escape: the race on the phones or the hunt for hidden cards, and the reward."""

from msgspec.structs import replace

from controller.games.finders_creepers import flow, tiles
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    HAUNTED,
    HOLY,
    REWARD_TILES,
    TOP,
    Card,
    Pile,
    Reward,
    State,
    haunted_rooms,
    tray_of,
)
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused


def race(builder: StepBuilder, _table: str, *scores: str) -> None:
    """The result of the race: `seat=count` for each seat that blasted anything, best first."""
    _require_escape(builder, cards=False)
    if not scores:
        _nobody_wins(builder)
        return
    seat, _, count = scores[0].partition("=")
    if seat not in builder.ruleset.seats or not count.isdecimal():
        raise Refused("malformed")
    builder.announce("gift", "race-won", seat, (tray_of(seat),), count=int(count))
    flow.reward(builder, seat, REWARD_TILES)


def take(builder: StepBuilder, seat: str, room: str, tile: str, given: str | None = None) -> None:
    reward = _require_reward(builder, seat)
    source = builder.room(room)
    if not reward.tiles:
        raise Refused("reward-taken")
    if tile == TOP:
        if given is not None:
            raise Refused("malformed")
        tiles.begin_draw(builder, seat, source, may_swap=True)
    elif tile == HOLY and HOLY in source.flipped:
        raise Refused("not-gear", places=(room,))
    else:
        tiles.take_flipped(builder, seat, source, tile, given)
        flow.reward(builder, seat, reward.tiles - 1)


def stop_taking(builder: StepBuilder, seat: str) -> None:
    if not _require_reward(builder, seat).tiles:
        raise Refused("reward-taken")
    builder.announce("note", "done", seat)
    flow.reward(builder, seat, 0)


def banish(builder: StepBuilder, seat: str, room: str) -> None:
    if _require_reward(builder, seat).tiles:
        raise Refused("not-now")
    if room not in haunted_rooms(builder.state):
        raise Refused("not-here", tile=HAUNTED, room=room)
    flow.banish(builder, seat, room)
    builder.change(reward=None)
    flow.continue_play(builder)


def unclaimed(ruleset: Ruleset, state: State) -> Pile:
    claimed = {card.id for card in state.cards}
    return tuple(card for card in ruleset.cards if card not in claimed)


def cards_to_claim(ruleset: Ruleset, state: State) -> int:
    """How many more cards the current hider must take to have an even share."""
    share = len(state.roster) // len(ruleset.seats)
    return share - sum(card.hider == state.hider for card in state.cards)


def findable(ruleset: Ruleset, state: State, seat: str) -> Pile:
    """The cards that `seat` may show, to win a hunt or to report a late find after it."""
    if state.phase != "escape" and not _may_be_late(ruleset, state, seat):
        return ()
    return tuple(
        card.id
        for card in state.cards
        if not card.found
        and card.hider not in (seat, state.hider)
        and (seat, card.hider) not in state.barred
    )


def _may_be_late(ruleset: Ruleset, state: State, seat: str) -> bool:
    # Revision 1: no late find counted while a player was hiding cards.
    if ruleset.is_revision_1 and state.phase == "hiding":
        return False
    return state.finder not in (None, seat)


def claim(builder: StepBuilder, seat: str, card: str) -> None:
    builder.require_phase("cards")
    builder.require_seat(seat, builder.state.hider)
    if card not in unclaimed(builder.ruleset, builder.state):
        raise Refused("card-taken")
    builder.change(cards=tuple(sorted((*builder.state.cards, Card(card, seat)))))
    builder.announce("take", "claim", seat, (tray_of(seat),), card=card)
    if not cards_to_claim(builder.ruleset, builder.state):
        builder.change(phase="hiding")


def stop_hiding(builder: StepBuilder) -> None:
    builder.announce("note", "hidden", builder.state.hider or "")
    builder.change(hider=None)
    flow.continue_play(builder)


def show(builder: StepBuilder, seat: str, card: str) -> None:
    """The first card to be found wins the hunt, and leaves play."""
    _require_escape(builder, cards=True)
    found = _require_findable(builder, seat, card)
    cards = tuple(
        replace(each, found=True) if each == found else each for each in builder.state.cards
    )
    builder.change(cards=cards, barred=(), finder=seat)
    builder.announce("gift", "hunt-won", seat, (tray_of(seat),), card=card)
    builder.announce("remind", "box-card", seat)
    flow.reward(builder, seat, REWARD_TILES)


def late(builder: StepBuilder, seat: str, card: str) -> None:
    """A card found too late goes back, and its room is closed to the finder in the next hunt."""
    if not _may_be_late(builder.ruleset, builder.state, seat):
        raise Refused("not-now")
    hider = _require_findable(builder, seat, card).hider
    builder.change(barred=tuple(sorted((*builder.state.barred, (seat, hider)))))
    builder.announce("note", "late", seat, (tray_of(seat), tray_of(hider)), hider=hider)


def give_up(builder: StepBuilder, seat: str) -> None:
    _require_escape(builder, cards=True)
    builder.require_seat(seat, builder.state.turn)
    builder.change(barred=())
    _nobody_wins(builder)


def _nobody_wins(builder: StepBuilder) -> None:
    builder.announce("note", "no-reward")
    flow.reward(builder, builder.state.turn, 0)


def _require_escape(builder: StepBuilder, *, cards: bool) -> None:
    builder.require_phase("escape")
    if builder.ruleset.tombstones != cards:
        raise Refused("not-now")


def _require_findable(builder: StepBuilder, seat: str, card: str) -> Card:
    hidden = next(
        (each for each in builder.state.cards if each.id == card and not each.found), None
    )
    # The cards of a player who is hiding them now were not hidden during the hunt.
    if hidden is None or hidden.hider == builder.state.hider:
        raise Refused("card-not-hidden")
    if hidden.hider == seat:
        raise Refused("own-card", seat=seat)
    if (seat, hidden.hider) in builder.state.barred:
        raise Refused("barred", seat=seat, hider=hidden.hider)
    return hidden


def _require_reward(builder: StepBuilder, seat: str) -> Reward:
    reward = builder.state.reward
    if reward is None:
        raise Refused("not-now")
    builder.require_seat(seat, reward.seat)
    builder.require_no_task()
    return reward
