"""What each command does: a seat's, and the host's."""

from collections.abc import Callable
from inspect import signature
from typing import TypeVar

from controller.rules.errors import Refused
from controller.rules.play import TABLE, Action
from controller.rules.words import say
from controller.table.commands import HOST, TAKE_BACK
from controller.table.lobby import Lobby
from controller.table.race import RaceRun
from controller.table.session import Session

Result = TypeVar("Result")

# The host's changes to the lobby. Those in `_ANY_TIME` are announced, and allowed in a game too.
_LOBBY: dict[str, Callable[..., Lobby]] = {
    "game": Lobby.pick_game,
    "variant": Lobby.pick_variant,
    "rule": Lobby.switch,
    "order": Lobby.order,
    "add": Lobby.add,
    "remove": Lobby.remove,
    "handicap": Lobby.handicap,
    "bot": Lobby.give_to_bot,
    "hand-over": Lobby.hand_over,
}
_ANY_TIME = ("handicap", "bot", "hand-over")


def acts_on_game(sender: str, verb: str) -> bool:
    """Whether a command must answer today's prompt, and wait for moving pieces to settle."""
    if sender == HOST:
        return verb in ("act", "correct", "undo", "confirm")
    return verb not in _SEAT and verb not in _ANYONE and verb not in RaceRun.VERBS


def dispatch(session: Session, sender: str, verb: str, args: tuple[str, ...], by: str) -> None:
    """Carry out a command, or raise `Refused` having changed nothing."""
    if sender != HOST:
        session.lobby.player(sender)
    if verb == "confirm":
        session.playing().referee.confirm(args[0] if args else None, by)
    elif verb in _ANYONE:
        _call(_ANYONE[verb], session, *args)
    elif sender != HOST:
        _obey_seat(session, Action(sender, verb, args), by)
    elif verb in _LOBBY:
        _change_lobby(session, verb, args)
    elif verb in _HOST:
        _call(_HOST[verb], session, *args)
    else:
        raise Refused("unknown")


def _call(order: Callable[..., Result], *args: object) -> Result:
    try:
        signature(order).bind(*args)
    except TypeError:
        raise Refused("unknown") from None
    return order(*args)


def _obey_seat(session: Session, action: Action, by: str) -> None:
    seat, verb, args = action
    if verb in _SEAT:
        _call(_SEAT[verb], session, seat, *args)
        return
    match = session.playing()
    if verb == TAKE_BACK:
        match.referee.take_back(seat)
    elif verb not in RaceRun.VERBS:
        match.referee.tap(action, by)
    elif match.race:
        match.race.command(seat, verb, args, session.clock)
    else:
        raise Refused("late")


def _change_lobby(session: Session, verb: str, args: tuple[str, ...]) -> None:
    if verb not in _ANY_TIME:
        _in_lobby(session)
    session.set_lobby(_call(_LOBBY[verb], session.lobby, *args))
    if session.match:
        session.announce(say(f"host.{verb}", seat=args[0]))


def _in_lobby(session: Session) -> None:
    if session.match:
        raise Refused("under-way")


def _game_over(session: Session) -> None:
    if session.stage != "over":
        raise Refused("under-way" if session.match else "no-game")


# A seat's


def _ready(session: Session, seat: str) -> None:
    match = session.playing()
    match.reveal_timers.ready(seat, session.clock)
    if match.race and "ready" in match.race.verbs(seat):
        match.race.command(seat, "ready", (), session.clock)


def _seen(session: Session, seat: str) -> None:
    session.playing().reveal_timers.put_away(seat)


def _leave(session: Session, seat: str) -> None:
    _in_lobby(session)
    session.set_lobby(session.lobby.remove(seat))


def _rename(session: Session, seat: str, name: str) -> None:
    session.set_lobby(session.lobby.rename(seat, name))


_SEAT: dict[str, Callable[..., None]] = {
    "ready": _ready,
    "seen": _seen,
    "leave": _leave,
    "rename": _rename,
}

# Anyone's, so that a family can play without a host


def _start(session: Session) -> None:
    _in_lobby(session)
    session.start()


def _lobby(session: Session) -> None:
    _game_over(session)
    session.close()


def _rematch(session: Session) -> None:
    _lobby(session)
    session.start()


def _continue(session: Session) -> None:
    if session.halt != "packed":
        raise Refused("not-halted")
    _resume(session)


def _still_there(session: Session) -> None:
    session.playing().referee.excuse()


_ANYONE: dict[str, Callable[..., None]] = {
    "start": _start,
    "lobby": _lobby,
    "rematch": _rematch,
    "continue": _continue,
    "still-there": _still_there,
}

# The host's


def _pause(session: Session) -> None:
    session.playing()
    session.halt = "paused"
    session.announce(say("host.pause"))


def _pack(session: Session) -> None:
    if session.stage in ("lobby", "over", "dealing"):
        session.close()
    else:
        session.halt = "packed"
        session.announce(say("host.pack"))


def _resume(session: Session) -> None:
    if session.halt is None:
        raise Refused("not-halted")
    session.halt = None
    # Whatever happened to the pieces meanwhile was not play.
    session.playing().referee.pieces.resync()
    session.announce(say("host.resume"))


def _abandon(session: Session) -> None:
    if session.match is None:
        raise Refused("no-game")
    session.close()
    session.announce(say("host.abandon"))


def _undo(session: Session) -> None:
    session.playing().undo()
    session.announce(say("host.undo"))


def _act(session: Session, seat: str, verb: str, *args: str) -> None:
    if verb in ("leave", "rename") or verb in _ANYONE or seat == HOST:
        raise Refused("unknown")
    dispatch(session, seat, verb, args, "host")
    session.announce(say("host.act", seat=seat))


def _correct(session: Session, verb: str, *args: str) -> None:
    match, action = session.playing(), Action(TABLE, verb, args)
    # The table's other actions are chance and the deal, which the host has no say in.
    if action not in match.game.legal_actions(match.state, TABLE):
        raise Refused("unknown")
    match.referee.take(action, "host")
    session.announce(say("host.correct"))


def _lose(session: Session, piece: str, home: str) -> None:
    session.playing().referee.pieces.lose(piece, home)
    session.announce(say("host.lose", piece=piece))


def _retagged(session: Session, piece: str) -> None:
    session.announce(say("host.retagged", piece=piece))


_HOST: dict[str, Callable[..., None]] = {
    "pause": _pause,
    "resume": _resume,
    "pack": _pack,
    "abandon": _abandon,
    "undo": _undo,
    "act": _act,
    "correct": _correct,
    "lose": _lose,
    "retagged": _retagged,
}
