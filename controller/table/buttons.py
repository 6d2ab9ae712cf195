"""The table's five buttons. Next steps through every choice there is, and Confirm takes one."""

from collections.abc import Iterator
from typing import NamedTuple

from controller.rules.catalogue import boxes
from controller.rules.play import Weight
from controller.rules.words import Text, say
from controller.table.commands import HOST
from controller.table.match import Match
from controller.table.session import Session
from controller.table.views import Menu

BUTTONS = ("end-turn", "search", "scan", "next", "confirm")


class MenuItem(NamedTuple):
    """A choice on the LEDs, and the command that takes it."""

    sender: str
    verb: str
    args: tuple[str, ...] = ()
    text: Text = say("")
    places: tuple[str, ...] = ()
    things: tuple[str, ...] = ()


class ButtonMenu:
    def __init__(self) -> None:
        self._items: list[MenuItem] = []
        self._index = 0

    def menu(self) -> Menu | None:
        if not self._items:
            return None
        item = self._items[self._index]
        seat = None if item.sender == HOST else item.sender
        return Menu(seat, self._index, len(self._items), item.text, item.places, item.things)

    def refresh(self, session: Session) -> None:
        """Close the menu if its choices have changed, so that Confirm takes only what is lit."""
        if self._items and self._items != _items(session):
            self._items = []

    def press(self, session: Session, button: str) -> list[MenuItem]:
        """The commands that a press stands for."""
        if button == "next":
            self._index = (self._index + 1) % len(self._items) if self._items else 0
            self._items = _items(session)
            return []
        lit, self._items = self._items[self._index : self._index + 1], []
        match = session.match
        if button == "confirm":
            return lit or (_plain_yes(session, match) if match else [])
        if match and session.lobby.player(turn := match.referee.pending.turn).control != "bot":
            return [MenuItem(turn, button)]
        return []


def _plain_yes(session: Session, match: Match) -> list[MenuItem]:
    """What Confirm means when nothing is lit: yes, we are ready, or the only thing to do."""
    if len(match.referee.guidance.options) == 1:
        return [MenuItem(HOST, "confirm")]
    if (tour := match.reveal_timers.tour(session.clock)) and tour.awaits:
        return [MenuItem(seat, "ready") for seat in tour.awaits]
    items = _items(session)
    return items if len(items) == 1 and items[0].verb not in BUTTONS else []


def _items(session: Session) -> list[MenuItem]:
    if session.match is None:
        return list(_lobby_items(session))
    if session.stage == "over":
        verbs = ["rematch", "lobby"]
    elif session.halt:
        verbs = ["resume", "abandon"] if session.halt == "packed" else ["resume"]
    else:
        return list(_game_items(session, session.match))
    return [MenuItem(HOST, verb, (), say(f"menu.{verb}"), things=(verb,)) for verb in verbs]


def _lobby_items(session: Session) -> Iterator[MenuItem]:
    lobby = session.lobby
    for seat in lobby.box.seats:
        places = tuple(place.id for place in session.game.board.places if place.seat == seat)
        verb, args = ("remove", (seat,)) if seat in lobby.seats else ("add", (seat, "shared"))
        yield MenuItem(HOST, verb, args, say(f"menu.{verb}", seat=seat), places, (seat,))
    if len(lobby.players) >= lobby.box.fewest_players:
        yield MenuItem(HOST, "start", (), say("menu.start"), things=("start",))
    for variant in lobby.box.variants:
        if variant != lobby.variant:
            yield MenuItem(
                HOST, "variant", (variant,), say(f"variant.{variant}"), things=(variant,)
            )
    for game in boxes():
        if game != lobby.game:
            yield MenuItem(HOST, "game", (game,), say("menu.game"), things=("game",))


def _game_items(session: Session, match: Match) -> Iterator[MenuItem]:
    guidance, game, blind = match.referee.guidance, match.game, match.referee.pieces.blind
    for option in guidance.options:
        yield MenuItem(HOST, "confirm", (option.id,), option.text, option.places)
    if guidance.excusable:
        home = (guidance.target,) if guidance.target else ()
        yield MenuItem(HOST, "still-there", (), say("table.still-there"), home)
    for seat, prompt in match.referee.pending.prompts.items():
        if session.lobby.player(seat).control == "bot" and not prompt.eyes:
            continue
        for action in game.legal_actions(match.state, seat):
            text, places = game.offer(match.state, action)
            by_hand = game.weight(action) is Weight.DRAFT and blind.isdisjoint(places)
            if not by_hand and game.weight(action) is not Weight.ASIDE:
                yield MenuItem(seat, *action[1:], text, places, (*action.args, action.verb))
