"""What a seat may do, the likeliest first, and how each choice is offered."""

from controller.games.spokjagarna import actions, agda, corrections, deal, helping, looking, verbs
from controller.games.spokjagarna.house_map import kind_of
from controller.games.spokjagarna.setup import Ruleset
from controller.games.spokjagarna.state import GONE, State
from controller.rules.play import TABLE, Action, Offer
from controller.rules.words import say


def legal_actions(ruleset: Ruleset, state: State, seat: str) -> list[Action]:
    if seat == TABLE:
        return corrections.corrections(ruleset, state)
    found = _seat_actions(ruleset, state, seat)
    if deal.may_change_start(state, seat):
        others = (start for start in ruleset.house_map.starts if start != state.hunter(seat).at)
        found += [Action(seat, "change-start", (start,)) for start in others]
    return found


def _seat_actions(ruleset: Ruleset, state: State, seat: str) -> list[Action]:
    if verbs.has_to_pick_start(state, seat):
        return [Action(seat, "start-at", (start,)) for start in ruleset.house_map.starts]
    if seat != state.mover.seat:
        return [Action(seat, "my-turn")] if seat == actions.may_take_over(ruleset, state) else []
    if state.phase == "play":
        return _turn_actions(ruleset, state, seat)
    if verbs.is_table_chance(ruleset, state):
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
    return "rolled", verbs.faces(ruleset, state)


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
    if helping.may_call(ruleset, state):
        return [Action(seat, "help")]
    clues = agda.takeable(state)
    all_at_once = [Action(seat, "take", clues)] if len(clues) > 1 else []
    return all_at_once + [Action(seat, "take", (clue,)) for clue in clues]


def _is_plain(ruleset: Ruleset, state: State, space: str) -> bool:
    if space in ruleset.circle_number:
        return state.tokens[ruleset.circle_number[space]] == GONE
    return kind_of(space) in ("start", "step", "blue")


def offer(ruleset: Ruleset, state: State, action: Action) -> Offer:
    seat, verb, args = action
    if seat == TABLE:
        return corrections.offer(action)
    key = f"spok.offer.{verb}"
    match verb:
        case "move" | "tripwire" | "start-at" | "change-start":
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
