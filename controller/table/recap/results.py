"""Hands out a game's honours, so that as many players as can get one."""

from collections.abc import Sequence

from msgspec import Struct

from controller.rules.hindsight import Contest
from controller.rules.words import Text, say
from controller.table.journal_types import GameRecord

ENOUGH = 4
"""Beyond so many, an honour is given only if it reaches a player who has none."""


class Honour(Struct, frozen=True):
    title: Text
    reason: Text
    picture: str
    seats: tuple[str, ...]


def award(contests: Sequence[Contest], seats: Sequence[str]) -> list[Honour]:
    """Each goes to those who scored most, but a spare one may console a player who led in none."""
    given: dict[str, Honour] = {}

    def give(contest: Contest, among: Sequence[str]) -> None:
        if contest.id not in given and (honour := _best(contest, among)):
            given[contest.id] = honour

    def without() -> list[str]:
        return [seat for seat in seats if all(seat not in each.seats for each in given.values())]

    for contest in contests:
        best = _best(contest, seats)
        if best and len(best.seats) < len(seats) and set(best.seats) & set(without()):
            give(contest, seats)
    for contest in contests:
        give(contest, without())
    for contest in contests:
        if len(given) < ENOUGH:
            give(contest, seats)
    return [given[contest.id] for contest in contests if contest.id in given]


def _best(contest: Contest, among: Sequence[str]) -> Honour | None:
    name, picture, scores = contest
    if not (most := max((scores.get(seat, 0) for seat in among), default=0)):
        return None
    seats = tuple(seat for seat in among if scores.get(seat) == most)
    return Honour(say(f"honour.{name}"), say(f"honour.{name}.for", count=most), picture, seats)


MOST_CHAMPIONS = 8
MOST_RECENT = 5


class Champion(Struct, frozen=True):
    """`seat` is the one that they last won in. `name` is empty for a player who gave none."""

    name: str
    seat: str
    wins: int


class Win(Struct, frozen=True):
    """`time` is a Unix time."""

    name: str
    seat: str
    time: float


class Wins(Struct, frozen=True):
    """`games` counts those that were won. The best, and the latest, come first."""

    games: int
    champions: list[Champion]
    recent: list[Win]


def tally(games: Sequence[GameRecord], game: str) -> Wins:
    """A player is known by their name in any seat, and without one by the seat."""
    wins = [
        Win(each.names.get(each.winner, ""), each.winner, each.ended or each.began)
        for each in reversed(games)
        if each.game == game and each.winner
    ]
    players: dict[tuple[str, str], list[Win]] = {}
    for win in wins:
        players.setdefault((win.name.casefold(), "" if win.name else win.seat), []).append(win)
    champions = [Champion(own[0].name, own[0].seat, len(own)) for own in players.values()]
    champions.sort(key=lambda champion: -champion.wins)
    return Wins(len(wins), champions[:MOST_CHAMPIONS], wins[:MOST_RECENT])
