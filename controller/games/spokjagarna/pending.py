"""What play waits for in each phase, and what the lights keep marked meanwhile."""

from collections.abc import Mapping

from controller.games.spokjagarna import agda, helping, looking, verbs
from controller.games.spokjagarna.house_map import SHED
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import State
from controller.games.spokjagarna.view import reach
from controller.rules.play import Dice, Glow, Pending, Prompt
from controller.rules.words import say


def glows(ruleset: Ruleset, state: State) -> dict[str, Glow]:
    if state.phase in ("deal", "starts", "over"):
        return {}
    lit: dict[str, Glow] = dict.fromkeys(state.blocked, "blocked")
    if state.turn.pips and not state.turn.trusted:
        lit |= dict.fromkeys(reach(ruleset, state), "reach")
    lit[state.mover.at] = "look" if state.phase == "enter" else "turn"
    return lit


def pending(ruleset: Ruleset, state: State) -> Pending:
    chance = None
    if verbs.is_table_chance(ruleset, state):
        drawing = state.phase == "draw"
        die = state.bag if drawing else verbs.faces(ruleset, state)
        chance = Dice("drawn" if drawing else "rolled", (die,))
    return Pending(
        turn=state.mover.seat,
        turn_number=state.turn.number,
        phase=state.phase,
        prompts={} if chance else _prompts(ruleset, state),
        chance=chance,
        dealing=state.phase == "deal",
        winner=state.winner,
    )


def _prompts(ruleset: Ruleset, state: State) -> Mapping[str, Prompt]:
    seat, phase = state.mover.seat, state.phase
    if phase == "play":
        return {seat: Prompt("turn", say(f"spok.prompt.{_next_step(ruleset, state)}", seat=seat))}
    if phase in ("deal", "over"):
        return {}
    if phase == "starts":
        return {
            h.seat: Prompt(
                phase, say("spok.prompt.starts", seat=h.seat), "asking", ruleset.house_map.starts
            )
            for h in state.hunters
            if not h.at
        }
    text = say(f"spok.prompt.{phase}", seat=seat)
    if phase == "draw" and ruleset.tagged_bag:
        return {seat: Prompt(phase, text, eyes=True)}  # The layout has an errand for it.
    place = SHED if phase == "give" else state.mover.at
    return {seat: Prompt(phase, text, "asking", (place,), eyes=phase in ("enter", "draw"))}


def _next_step(ruleset: Ruleset, state: State) -> str:
    turn = state.turn
    if turn.pips and not turn.origin:
        return "move"
    otherwise = "end" if turn.rolled else "roll"
    if looking.may_look(ruleset, state):
        return f"look-or-{otherwise}"
    if agda.may_ask(state):
        return f"ask-or-{otherwise}"
    if helping.may_call(ruleset, state):
        return f"help-or-{otherwise}"
    if agda.takeable(state):
        return f"take-or-{otherwise}"
    return "roll-and-move" if ruleset.trusts_pips and not turn.rolled else f"just-{otherwise}"
