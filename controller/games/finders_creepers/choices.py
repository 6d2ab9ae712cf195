"""What a seat may do, the likeliest first, and how each choice is offered."""

from functools import lru_cache

from controller.games.finders_creepers import escape, monsters
from controller.games.finders_creepers.setup import Ruleset
from controller.games.finders_creepers.state import (
    ACTIONS_A_TURN,
    DISCARD,
    GATE,
    HOLY,
    TOP,
    TRAY_SIZE,
    Hunter,
    OpenAction,
    Pile,
    Room,
    State,
    at_large,
    haunted_rooms,
    kinds,
    minus,
    showing,
    tray_of,
)
from controller.rules.play import Action, Offer
from controller.rules.words import Text, Word


@lru_cache(4096)
def act(seat: str, verb: str, *args: str) -> Action:
    """An `Action`, cached because `legal_actions` lists the same ones after every change."""
    return Action(seat, verb, args)


def legal_actions(ruleset: Ruleset, state: State, seat: str) -> list[Action]:
    if state.winner or seat not in ruleset.seats:
        return []
    hunter, task = ruleset.hunter(state, seat), state.task
    if task:
        found = _for_task(ruleset, state, hunter, task) if task.seat == seat else []
    elif state.phase == "actions":
        found = _for_turn(ruleset, state, hunter) if state.turn == seat else []
    else:
        found = _for_dice(ruleset, state, hunter) or _for_escape(ruleset, state, hunter)
    if state.finder:
        found += [act(seat, "late", card) for card in escape.findable(ruleset, state, seat)]
    found.append(act(seat, "prefer", "chips", "ask" if hunter.skips_chips else "skip"))
    found.append(act(seat, "prefer", "time", "limit" if hunter.unhurried else "no-limit"))
    return found


def walks(ruleset: Ruleset, state: State, hunter: Hunter) -> tuple[Action, ...]:
    """The moves that a hunter has actions left for, the shortest first."""
    closed = ruleset.closed_to(state, hunter)
    return _with_each(act(hunter.seat, "move"), ruleset.within(hunter.at, closed, state.actions))


@lru_cache(1024)
def _with_each(begun: Action, words: Pile) -> tuple[Action, ...]:
    """One copy of the action `begun` for each word, with that word as its last argument."""
    return tuple(act(begun.seat, begun.verb, *begun.args, word) for word in words)


def _for_turn(ruleset: Ruleset, state: State, hunter: Hunter) -> list[Action]:
    seat, left = hunter.seat, state.actions
    if not left:
        return [act(seat, "end-turn")]
    found = [] if hunter.at == GATE else _in_room(ruleset, state, hunter)
    found += walks(ruleset, state, hunter)
    for source in haunted_rooms(state):
        found += _with_each(act(seat, "expel", source), ruleset.within(source, (GATE,), left))
    if hunter.run:
        closed = () if ruleset.rules["run-into-haunted"] else ruleset.closed_to(state, hunter)
        shut = (hunter.at, *closed)
        found += [act(seat, "run", room) for room in ruleset.rooms if room not in shut]
    if hunter.gear:
        found += _from_rooms(seat, "gear", hunter.tray, state.rooms)
    if hunter.at != GATE:
        found.append(act(seat, "scan"))
    found.append(act(seat, "end-turn"))
    if state.oops_faces and left == ACTIONS_A_TURN:
        found += [act(seat, "oops", icon) for icon in state.oops_faces]
    return found


def _in_room(ruleset: Ruleset, state: State, hunter: Hunter) -> list[Action]:
    seat, room = hunter.seat, ruleset.room(state, hunter.at)
    found = [act(seat, "catch", m) for m in ruleset.catches(hunter.tray) if m in at_large(state)]
    if room.stack or (state.discard and not room.flipped):
        found.append(act(seat, "search"))
    found += _picks(act(seat, "collect"), _to_give(hunter.tray), room.flipped)
    if room.stack:
        full = len(hunter.tray) >= TRAY_SIZE
        found.append(act(seat, "swap-top") if full else act(seat, "collect", TOP))
    return found


def _to_give(tray: Pile) -> Pile:
    """The kinds of tile of which one must go when another is taken. None unless it is full."""
    return kinds(tray) if len(tray) >= TRAY_SIZE else ()


@lru_cache(1024)
def _picks(begun: Action, to_give: Pile, flipped: Pile) -> tuple[Action, ...]:
    """One copy of the action `begun` for each flipped tile that it could take.

    With a full tray, there is one for each pair of a tile to take and a tile to give.
    """
    seat, verb, args = begun
    tiles = [tile for tile in kinds(flipped) if tile != HOLY or verb != "take"]
    if not to_give:
        return tuple([Action(seat, verb, (*args, tile)) for tile in tiles])
    pairs = [(tile, given) for tile in tiles for given in to_give if given != tile]
    return tuple([Action(seat, verb, args + pair) for pair in pairs])


def _from_rooms(seat: str, verb: str, tray: Pile, rooms: tuple[Room, ...]) -> list[Action]:
    """What a Gear chip or a reward can reach. Only a reward swaps for the top of a stack."""
    found: list[Action] = []
    to_give = _to_give(tray)
    for room in rooms:
        if room.flipped:
            found += _picks(act(seat, verb, room.id), to_give, room.flipped)
    if verb == "take" or not to_give:
        found += [act(seat, verb, room.id, TOP) for room in rooms if room.stack]
    return found


def _for_task(ruleset: Ruleset, state: State, hunter: Hunter, task: OpenAction) -> list[Action]:
    verb, tiles = {
        "draw": ("drawn", state.unseen),
        "flip": ("flipped", state.unseen),
        "refill": ("refill", state.discard),
        "give": ("give", hunter.tray),
    }[task.kind]
    if task.kind == "give" and state.drawn:
        tiles = minus(tiles, state.drawn)
    found = list(_with_each(act(task.seat, verb), kinds(tiles)))
    if state.phase == "actions":
        found += walks(ruleset, state, hunter)
    return found


def _for_dice(ruleset: Ruleset, state: State, hunter: Hunter) -> list[Action]:
    seat, phase = hunter.seat, state.phase
    if phase == "cancel" and HOLY in hunter.tray:
        passing = [] if seat in state.passed else [act(seat, "pass")]
        return passing + [act(seat, "cancel", icon) for icon in kinds(showing(state))]
    if phase == "oops" and seat == ruleset.after(state.turn, -1):
        return [act(seat, "agree"), act(seat, "deny")]
    if seat != state.turn:
        return []
    if phase == "roll" and ruleset.rules["real-dice"]:
        faces = list(ruleset.dice.values())[len(state.roll)]
        return [act(seat, "face", f) for f in sorted(kinds(faces), key=faces.count, reverse=True)]
    if phase == "discard":
        return [act(seat, "discard", tile) for tile in kinds(hunter.tray)]
    if phase == "tombstones":
        loose = monsters.loose(state)
        return [act(seat, "lay", room, monster) for room in state.graves for monster in loose]
    return [act(seat, "done")] if phase == "look" else []


def _for_escape(ruleset: Ruleset, state: State, hunter: Hunter) -> list[Action]:
    seat, reward = hunter.seat, state.reward
    if reward and reward.seat == seat:
        if reward.tiles:
            return [*_from_rooms(seat, "take", hunter.tray, state.rooms), act(seat, "done")]
        return [act(seat, "banish", room) for room in haunted_rooms(state)]
    if state.phase == "escape" and ruleset.tombstones:
        found = [act(seat, "show", card) for card in escape.findable(ruleset, state, seat)]
        return [*found, act(seat, "give-up")] if seat == state.turn else found
    if seat != state.hider:
        return []
    if state.phase == "cards":
        return [act(seat, "claim", card) for card in escape.unclaimed(ruleset, state)]
    return [act(seat, "done")]


# For each verb, the names that its label's text uses for the action's arguments. An argument named
# "" is appended to the text's key instead, as in `offer.cancel.run`.
WORDS = {
    "move": ("room",), "run": ("room",), "banish": ("room",), "expel": ("source", "room"),
    "collect": ("tile", "given"), "gear": ("room", "tile", "given"),
    "take": ("room", "tile", "given"), "catch": ("monster",), "lay": ("room", "monster"),
    "drawn": ("tile",), "give": ("tile",), "flipped": ("tile",), "refill": ("tile",),
    "discard": ("tile",), "claim": ("card",), "show": ("card",), "late": ("card",),
    "face": ("",), "cancel": ("",), "oops": ("",), "prefer": ("", ""),
    "place": ("seat", "room"), "carry": ("tile", "source", "target"), "set-turn": ("seat",),
    "set-actions": ("count",), "set-chips": ("seat", "", "count"),
}  # fmt: skip


@lru_cache(4096)
def label(kind: str, action: Action, **more: Word) -> Text:
    """The text `<kind>.<verb>` for an action, where `kind` is `offer` or `ask`."""
    key, args = f"{kind}.{action.verb}", more
    for name, word in zip(WORDS.get(action.verb, ()), action.args, strict=False):
        if not name or word == TOP:
            key += f".{word}"
        else:
            args[name] = int(word) if name == "count" else word
    return Text(f"{key}.swap" if "given" in args else key, args)


def offer(ruleset: Ruleset, state: State, action: Action) -> Offer:
    text = label("offer", action)
    if action.verb == "done":
        text = Text(f"offer.done.{state.phase}")
    return Offer(text, _places(ruleset, state, action, text))


def _places(ruleset: Ruleset, state: State, action: Action, text: Text) -> Pile:
    if named := [text.args[name] for name in ("source", "room", "target") if name in text.args]:
        return tuple(map(str, named))
    if action.seat not in ruleset.seats:
        return ()
    at, tray = ruleset.hunter(state, action.seat).at, tray_of(action.seat)
    if state.task:
        return (state.task.room,)
    if action.verb in ("show", "late"):
        return (at, tray)
    return {
        "search": (at,),
        "collect": (at, tray),
        "swap-top": (at, tray),
        "catch": (at, DISCARD),
        "scan": (at, *(space for space in ruleset.adjacent[at] if space != GATE)),
        "cancel": (tray, DISCARD),
        "discard": (tray, DISCARD),
    }.get(action.verb, ())
