"""The table of verbs: who may use each, its `Weight`, and the function that applies it."""

from collections.abc import Callable
from typing import NamedTuple

from controller.games.finders_creepers import (
    actions,
    corrections,
    deal,
    dice,
    escape,
    monsters,
    oops,
    tiles,
)
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import TOP, State
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused
from controller.rules.play import TABLE, Action, Step, Weight

DRAFT, FINAL, SPOKEN, GUARDED = Weight.DRAFT, Weight.FINAL, Weight.SPOKEN, Weight.GUARDED
MANY = range(1000)


class Verb(NamedTuple):
    """`rule` takes a `StepBuilder`, the seat and the arguments. `words` is how many may come."""

    rule: Callable[..., None]
    weight: Weight
    words: tuple[int, ...] | range


def _done(builder: StepBuilder, seat: str) -> None:
    """End what the seat is busy with: looking at tombstones, hiding cards, or taking a reward."""
    state = builder.state
    if state.phase == "look":
        builder.require_seat(seat, state.turn)
        monsters.stop_looking(builder)
    elif state.phase == "hiding":
        builder.require_seat(seat, state.hider)
        escape.stop_hiding(builder)
    else:
        escape.stop_taking(builder, seat)


def _time_up(builder: StepBuilder, _table: str) -> None:
    builder.require_phase("cancel", "look", "hiding")
    ends = {"cancel": dice.time_up, "look": monsters.stop_looking, "hiding": escape.stop_hiding}
    ends[builder.state.phase](builder)


SEAT_VERBS = {
    "move": Verb(actions.move, DRAFT, (1,)),
    "search": Verb(actions.search, GUARDED, (0,)),
    "collect": Verb(actions.collect, DRAFT, (1, 2)),
    "swap-top": Verb(actions.swap_top, FINAL, (0,)),
    "catch": Verb(actions.catch, GUARDED, (1,)),
    "scan": Verb(actions.scan, GUARDED, (0,)),
    "expel": Verb(actions.expel, DRAFT, (2,)),
    "run": Verb(actions.run, SPOKEN, (1,)),
    "gear": Verb(actions.gear, SPOKEN, (2, 3)),
    "drawn": Verb(tiles.drawn, FINAL, (1,)),
    "give": Verb(tiles.give, FINAL, (1,)),
    "flipped": Verb(tiles.flipped, FINAL, (1,)),
    "refill": Verb(tiles.refill, FINAL, (1,)),
    "end-turn": Verb(dice.end_turn, GUARDED, (0,)),
    "face": Verb(dice.face, SPOKEN, (1,)),
    "cancel": Verb(dice.cancel, FINAL, (1,)),
    "pass": Verb(dice.pass_, SPOKEN, (0,)),
    "discard": Verb(dice.discard, FINAL, (1,)),
    "prefer": Verb(dice.prefer, Weight.ASIDE, (2,)),
    "oops": Verb(oops.call, SPOKEN, (1,)),
    "agree": Verb(oops.agree, SPOKEN, (0,)),
    "deny": Verb(oops.deny, SPOKEN, (0,)),
    "take": Verb(escape.take, FINAL, (2, 3)),
    "banish": Verb(escape.banish, FINAL, (1,)),
    "done": Verb(_done, SPOKEN, (0,)),
    "lay": Verb(monsters.lay, FINAL, (2,)),
    "claim": Verb(escape.claim, FINAL, (1,)),
    "show": Verb(escape.show, FINAL, (1,)),
    "late": Verb(escape.late, FINAL, (1,)),
    "give-up": Verb(escape.give_up, SPOKEN, (0,)),
}
TABLE_VERBS = {
    "deal": Verb(deal.deal, FINAL, MANY),
    "hide": Verb(monsters.hide, FINAL, MANY),
    "roll": Verb(dice.roll, FINAL, MANY),
    "shuffle": Verb(monsters.shuffle, FINAL, MANY),
    "race": Verb(escape.race, FINAL, MANY),
    "time-up": Verb(_time_up, FINAL, (0,)),
    "learn": Verb(tiles.learn, Weight.ASIDE, (2,)),
    "exchange": Verb(tiles.exchange, Weight.ASIDE, MANY),
    "place": Verb(corrections.place, FINAL, (2,)),
    "carry": Verb(corrections.carry, FINAL, (3,)),
    "set-actions": Verb(corrections.set_actions, FINAL, (1,)),
    "set-chips": Verb(corrections.set_chips, FINAL, (3,)),
    "set-turn": Verb(corrections.set_turn, FINAL, (1,)),
}
VERBS = (*SEAT_VERBS, *TABLE_VERBS)
REASONS = (
    "already-caught", "already-revealed", "bad-deal", "barred", "card-not-hidden", "card-taken",
    "deal-unread", "game-over", "haunted", "malformed", "missing-gear", "no-actions", "no-change",
    "no-chip", "no-holy", "no-oops", "no-such-face", "no-such-monster", "not-a-room",
    "not-collectable", "not-gear", "not-here", "not-loose", "not-now", "not-showing",
    "not-your-turn", "nothing-to-search", "own-card", "peeking", "reward-taken", "table-not-ready",
    "tile-stays", "tombstone-stays", "too-far", "tray-full", "tray-not-full", "wrong-grave",
)  # fmt: skip
"""Every reason for which these rules refuse an action, a deal or a moved piece."""


def apply(ruleset: Ruleset, state: State, action: Action) -> Step[State]:
    seat, name, args = action
    if state.winner:
        raise Refused("game-over")
    if seat != TABLE and seat not in ruleset.seats:
        raise Refused("not-your-turn", seat=state.turn)
    verb = (TABLE_VERBS if seat == TABLE else SEAT_VERBS).get(name)
    if verb is None or len(args) not in verb.words:
        raise Refused("malformed")
    builder = StepBuilder(ruleset, state)
    verb.rule(builder, seat, *args)
    return Step(builder.state, tuple(builder.events), tuple(builder.reveals))


def weight(action: Action) -> Weight:
    verb = (TABLE_VERBS if action.seat == TABLE else SEAT_VERBS).get(action.verb)
    # Taking the top tile reveals it, so it cannot be taken back as other collects can.
    if verb is None or (action.verb == "collect" and TOP in action.args):
        return FINAL
    return verb.weight


def amend(
    ruleset: Ruleset, before: State, last: Action, tapped: Action
) -> tuple[Action, ...] | None:
    """Merge a second walk or push into the open one, so that it is priced from its start."""
    if tapped.seat != last.seat or len(tapped.args) != len(last.args):
        return None
    if last.verb == tapped.verb == "move":
        return () if tapped.args == (ruleset.hunter(before, last.seat).at,) else (tapped,)
    if (last.verb, tapped.verb) == ("move", "run") and last.args == tapped.args:
        return (tapped,)
    if last.verb == tapped.verb == "expel" and tapped.args[0] == last.args[1]:
        source, target = last.args[0], tapped.args[1]
        return () if source == target else (Action(last.seat, "expel", (source, target)),)
    return None
