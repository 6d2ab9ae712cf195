"""Who may do what and when, and which rule judges it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from controller.games.spokjagarna import actions, agda, corrections, deal, helping, looking
from controller.games.spokjagarna.house_map import kind_of
from controller.games.spokjagarna.setup import PIPS, Ruleset
from controller.games.spokjagarna.state import GONE, Outcome, Phase, State
from controller.rules.errors import Refused
from controller.rules.play import TABLE, Action, Weight


class Verb(NamedTuple):
    phase: Phase
    weight: Weight
    rule: Callable[..., Outcome]
    takes: range = range(1)
    """How many arguments."""


_ONE = range(1, 2)
_VERBS: Mapping[str, Verb] = {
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
_OTHER_WEIGHTS = {"rolled": Weight.SPOKEN, "learn": Weight.ASIDE}


def weight(action: Action) -> Weight:
    if action.verb in _VERBS:
        return _VERBS[action.verb].weight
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
    if state.phase in ("deal", "starts"):
        if verb == "start-at" and len(args) == 1 and _has_to_pick_start(state, seat):
            return deal.pick_start(ruleset, state, seat, args[0])
        raise Refused("table-not-ready", "starts")
    if seat != state.mover.seat:
        if (verb, args) == ("my-turn", ()) and seat == actions.may_cut_in(ruleset, state):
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
    known = _VERBS.get(verb)
    if known is None or len(args) not in known.takes:
        raise Refused("not-now")
    if known.phase == state.phase:
        return known.rule(ruleset, state, *args)
    if known.phase == "play":
        raise Refused("table-not-ready", "answer", seat=state.mover.seat)
    raise Refused("not-now")


def _has_to_pick_start(state: State, seat: str) -> bool:
    return state.phase == "starts" and any(h.seat == seat and not h.at for h in state.hunters)


def legal(ruleset: Ruleset, state: State, seat: str) -> list[Action]:
    if seat == TABLE:
        return corrections.corrections(ruleset, state)
    if _has_to_pick_start(state, seat):
        return [Action(seat, "start-at", (start,)) for start in ruleset.house_map.starts]
    if seat != state.mover.seat:
        return [Action(seat, "my-turn")] if seat == actions.may_cut_in(ruleset, state) else []
    if state.phase == "play":
        return _turn_actions(ruleset, state, seat)
    if is_table_chance(ruleset, state):
        return []
    verb, answers = _answers(ruleset, state)
    return [Action(seat, verb, (answer,)) for answer in dict.fromkeys(answers)]


def _answers(ruleset: Ruleset, state: State) -> tuple[str, tuple[str, ...]]:
    match state.phase:
        case "enter":
            return "saw", tuple(looking.could_be_hidden(ruleset, state))
        case "give":
            return "give", state.mover.clues
        case "draw":
            return "drawn", state.bag
        case "swap":
            return "swap", tuple(seat for seat in ruleset.seats if seat != state.mover.seat)
    return "rolled", faces(ruleset, state)


def _turn_actions(ruleset: Ruleset, state: State, seat: str) -> list[Action]:
    found = _on_this_space(ruleset, state, seat)
    if not state.turn.rolled:
        found.append(Action(seat, "roll"))
    if steps := actions.steps_left(ruleset, state):
        spaces = ruleset.house_map.within(state.mover.at, steps, state.blocked)
        spaces.sort(key=lambda space: _is_plain(ruleset, state, space))
        found += [Action(seat, "move", (space,)) for space in spaces]
    if state.mover.tripwires and not state.turn.rolled:
        found += [
            Action(seat, "tripwire", (space,)) for space in actions.free_blues(ruleset, state)
        ]
    if actions.may_end(ruleset, state):
        found.append(Action(seat, "end-turn"))
    return found


def _on_this_space(ruleset: Ruleset, state: State, seat: str) -> list[Action]:
    if looking.may_look(ruleset, state):
        return [Action(seat, "look")]
    if agda.may_ask(state):
        return [Action(seat, "ask")]
    if helping.may_call(state):
        return [Action(seat, "help")]
    clues = agda.takeable(state)
    all_at_once = [Action(seat, "take", clues)] if len(clues) > 1 else []
    return all_at_once + [Action(seat, "take", (clue,)) for clue in clues]


def _is_plain(ruleset: Ruleset, state: State, space: str) -> bool:
    if space in ruleset.circle_number:
        return state.tokens[ruleset.circle_number[space]] == GONE
    return kind_of(space) in ("start", "step", "blue")
