"""What people are shown: each seat's view, the prompts, the labels and the lit spaces."""

from collections.abc import Mapping

from msgspec import Struct

from controller.games.spokjagarna import actions, agda, corrections, helping, looking, verbs
from controller.games.spokjagarna.house_map import SHED
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import State
from controller.rules.play import TABLE, Action, Dice, Glow, Offer, Pending, Prompt, Shown
from controller.rules.words import say


class HunterView(Struct, frozen=True):
    seat: str
    at: str
    clues: tuple[str, ...]
    vacuum: bool
    tripwires: int
    misses: int
    looked: bool


class PlayView(Struct, frozen=True):
    """`tokens` are the circles that still hold one. `reach` is where the move may end.

    It stays while the move can be changed, and then includes `origin`, where the move began.
    `seen` is the seat's own, under the house rule `remember`; all the rest is public.
    """

    hunters: tuple[HunterView, ...]
    tokens: tuple[str, ...]
    shed: tuple[str, ...]
    blocked: tuple[str, ...]
    bag: int
    pips: int
    origin: str
    reach: tuple[str, ...]
    seen: Shown


def view(ruleset: Ruleset, state: State, seat: str) -> PlayView:
    tokens = tuple(
        c for c, token in zip(ruleset.house_map.circles, state.tokens, strict=True) if token
    )
    seen = state.hunter(seat).seen if seat in ruleset.seats else ()
    return PlayView(
        hunters=tuple(
            HunterView(h.seat, h.at, h.clues, h.vacuum, h.tripwires, h.misses, h.looked)
            for h in state.hunters
        ),
        tokens=tokens,
        shed=state.shed,
        blocked=state.blocked,
        bag=state.bag_count,
        pips=0 if state.turn.trusted else state.turn.pips,
        origin=state.turn.origin,
        reach=_reach(ruleset, state),
        seen=tuple(pair for pair in seen if pair[0] in tokens),
    )


def _reach(ruleset: Ruleset, state: State) -> tuple[str, ...]:
    turn = state.turn
    if state.phase != "play":
        return ()
    if turn.origin:
        return (turn.origin, *ruleset.house_map.within(turn.origin, turn.pips, state.blocked))
    return tuple(
        ruleset.house_map.within(state.mover.at, actions.steps_left(ruleset, state), state.blocked)
    )


def glows(ruleset: Ruleset, state: State) -> dict[str, Glow]:
    if state.phase in ("deal", "starts", "over"):
        return {}
    lit: dict[str, Glow] = dict.fromkeys(state.blocked, "blocked")
    if state.turn.pips and not state.turn.trusted:
        lit |= dict.fromkeys(_reach(ruleset, state), "reach")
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
    if helping.may_call(state):
        return f"help-or-{otherwise}"
    if agda.takeable(state):
        return f"take-or-{otherwise}"
    return "roll-and-move" if ruleset.trusts_pips and not turn.rolled else f"just-{otherwise}"


def offer(ruleset: Ruleset, state: State, action: Action) -> Offer:
    seat, verb, args = action
    if seat == TABLE:
        return corrections.offer(action)
    key = f"spok.offer.{verb}"
    match verb:
        case "move" | "tripwire" | "start-at":
            return Offer(say(key, place=args[0]), args)
        case "swap":
            return Offer(say(key, seat=args[0]), (state.hunter(args[0]).at,))
        case "take":
            return Offer(say(key, clues=args))
        case "rolled" | "drawn" | "saw" | "give":
            return Offer(say(key, thing=args[0]))
        case "roll" if ruleset.real_dice:
            return Offer(say("spok.offer.enter-roll"))
        case "look" if state.mover.vacuum:
            return Offer(say("spok.offer.catch"), (state.mover.at,))
        case "look" | "ask" | "help":
            return Offer(say(key), (state.mover.at,))
    return Offer(say(key))
