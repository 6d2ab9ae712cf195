"""The table of verbs: the phase of each, its `Weight`, and the function that applies it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from controller.games.spokjagarna import actions, agda, corrections, deal, helping, looking
from controller.games.spokjagarna.setup import PIPS, Ruleset
from controller.games.spokjagarna.state import Outcome, Phase, State
from controller.rules.errors import Refused
from controller.rules.play import TABLE, Action, Weight


class Verb(NamedTuple):
    phase: Phase
    weight: Weight
    rule: Callable[..., Outcome]
    takes: range = range(1)
    """How many arguments."""


_ONE = range(1, 2)
_TURN_VERBS: Mapping[str, Verb] = {
    "tripwire": Verb("play", Weight.SPOKEN, actions.lay_tripwire, _ONE),
    "roll": Verb("play", Weight.SPOKEN, actions.roll),
    "move": Verb("play", Weight.DRAFT, actions.move, _ONE),
    "look": Verb("play", Weight.GUARDED, looking.look),
    "ask": Verb("play", Weight.GUARDED, agda.ask),
    "take": Verb("play", Weight.FINAL, agda.take, range(1, 100)),
    "help": Verb("play", Weight.GUARDED, helping.call),
    "end-turn": Verb("play", Weight.GUARDED, actions.end_turn),
    "saw": Verb("enter", Weight.SPOKEN, looking.saw, _ONE),
    "give": Verb("give", Weight.FINAL, agda.give, _ONE),
    "drawn": Verb("draw", Weight.FINAL, helping.drawn, _ONE),
    "swap": Verb("swap", Weight.FINAL, helping.swap, _ONE),
}
_DIE_DECIDES: Mapping[Phase, Callable[[Ruleset, State, str], Outcome]] = {
    "roll": actions.rolled,
    "look": looking.rolled,
    "ask": agda.rolled,
}
_OTHER_WEIGHTS = {
    "rolled": Weight.SPOKEN,
    "learn": Weight.ASIDE,
    "change-start": Weight.ASIDE,
    "my-turn": Weight.DRAFT,
}
VERBS = (*_TURN_VERBS, *_OTHER_WEIGHTS, "start-at", "deal", *sorted(corrections.VERBS))
REASONS = (
    "already-held", "already-rolled", "blocked", "deal-crowded", "deal-mix", "deal-start",
    "deal-stray", "deal-unread", "game-over", "no-correction", "no-tripwire", "not-here", "not-now",
    "not-rolled", "not-your-turn", "occupied", "peeking", "table-not-ready", "token-stays",
    "too-far",
)  # fmt: skip
"""Every reason for which these rules refuse an action, a deal or a moved piece."""


def weight(action: Action) -> Weight:
    if action.verb in _TURN_VERBS:
        return _TURN_VERBS[action.verb].weight
    return _OTHER_WEIGHTS.get(action.verb, Weight.FINAL)


def faces(ruleset: Ruleset, state: State) -> tuple[str, ...]:
    """The faces of the die that play waits for, if it does."""
    if state.phase == "ask":
        return ruleset.clue_die
    return PIPS if state.phase in _DIE_DECIDES else ()


def is_table_chance(ruleset: Ruleset, state: State) -> bool:
    """Whether play waits for the table's own dice or bag, and so for no player."""
    if state.phase == "draw":
        return not ruleset.real_bag
    return state.phase in _DIE_DECIDES and not ruleset.real_dice


def apply(ruleset: Ruleset, state: State, action: Action) -> Outcome:
    seat, verb, args = action
    if state.phase == "over":
        raise Refused("game-over")
    if seat == TABLE:
        return _by_table(ruleset, state, action)
    if verb == "change-start" and len(args) == 1:
        return deal.change_start(ruleset, state, seat, args[0])
    if state.phase in ("deal", "starts"):
        if verb == "start-at" and len(args) == 1 and has_to_pick_start(state, seat):
            return deal.pick_start(ruleset, state, seat, args[0])
        raise Refused("table-not-ready", "starts")
    if seat != state.mover.seat:
        if (verb, args) == ("my-turn", ()) and seat == actions.may_take_over(ruleset, state):
            return actions.pass_turn(state)
        raise Refused("not-your-turn", seat=state.mover.seat)
    if is_table_chance(ruleset, state):
        raise Refused("table-not-ready", "answer", seat=seat)
    return _in_turn(ruleset, state, verb, args)


def _by_table(ruleset: Ruleset, state: State, action: Action) -> Outcome:
    _, verb, args = action
    if is_table_chance(ruleset, state) and verb in ("rolled", "drawn"):
        return _in_turn(ruleset, state, verb, args)
    if verb == "deal" and state.phase == "deal":
        return deal.deal(ruleset, state, *args)
    if verb == "learn" and len(args) == 2:
        return looking.learn(ruleset, state, *args)
    return corrections.correct(ruleset, state, action)


def _in_turn(ruleset: Ruleset, state: State, verb: str, args: tuple[str, ...]) -> Outcome:
    if verb == "rolled" and len(args) == 1 and args[0] in faces(ruleset, state):
        return _DIE_DECIDES[state.phase](ruleset, state, args[0])
    known = _TURN_VERBS.get(verb)
    if known is None or len(args) not in known.takes:
        raise Refused("not-now")
    if known.phase == state.phase:
        return known.rule(ruleset, state, *args)
    if known.phase == "play":
        raise Refused("table-not-ready", "answer", seat=state.mover.seat)
    raise Refused("not-now")


def has_to_pick_start(state: State, seat: str) -> bool:
    return state.phase == "starts" and any(h.seat == seat and not h.at for h in state.hunters)
