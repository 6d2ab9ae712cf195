"""Which game is next, under which rules, and who plays it. Each change gives a new `Lobby`."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from controller.rules.catalogue import box, boxes, make_setup
from controller.rules.errors import Refused
from controller.rules.game import Box, Data, Setting, Setup
from controller.table.views import Control, Player

LONGEST_NAME = 24
Level = Literal[1, 2, 3]
Handicap = Literal[0, 1, 2, 3]


class Lobby(Struct, frozen=True):
    """`rules` holds only what the host has switched; `players` are in turn order."""

    game: str
    variant: str
    rules: Mapping[str, Setting] = {}
    players: tuple[Player, ...] = ()

    @classmethod
    def of(cls, game: str) -> Self:
        return cls(game, box(game).variants[0])

    @property
    def box(self) -> Box:
        return box(self.game)

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(player.seat for player in self.players)

    def player(self, seat: str) -> Player:
        return self.players[self.seats.index(_one_of(seat, self.seats))]

    def setup(self, data: Data, seats: Sequence[str]) -> Setup:
        if len(seats) < self.box.fewest_players:
            raise Refused("too-few", count=self.box.fewest_players)
        return make_setup(self.game, seats, self.variant, self.rules, data)

    def pick_game(self, game: str) -> Self:
        return self if game == self.game else self.of(_one_of(game, list(boxes())))

    def pick_variant(self, variant: str) -> Self:
        return replace(self, variant=_one_of(variant, self.box.variants))

    def switch(self, rule: str, value: str) -> Self:
        """`value` is the setting as JSON, or a string as it is."""
        rules = {each.id: each.choices for each in self.box.house_rules}
        choices = rules[_one_of(rule, list(rules))]
        spellings = {spell(choice): choice for choice in choices for spell in (str, json.dumps)}
        return replace(self, rules={**self.rules, rule: spellings[_one_of(value, list(spellings))]})

    def order(self, *seats: str) -> Self:
        if sorted(seats) != sorted(self.seats):
            raise Refused("unknown")
        return replace(self, players=tuple(map(self.player, seats)))

    def add_bot(self, seat: str, level: Level) -> Self:
        return self._seat(Player(seat)).give_to_bot(seat, level)

    def add_without_phone(self, seat: str, name: str) -> Self:
        return self._seat(Player(seat, _tidy(name), "shared"))

    def join(self, seat: str, name: str, token: str, control: Control, *, open_: bool) -> Self:
        """Take a seat that no phone holds. Unless the lobby is `open_`, it must be in the game."""
        if seat not in self.seats:
            if not open_:
                raise Refused("under-way")
            return self._seat(Player(seat, _tidy(name), control, token=token))
        player = self.player(seat)
        if player.token or player.control == "bot":
            raise Refused("seat-taken", seat=seat)
        return self._change(seat, name=_tidy(name) or player.name, control=control, token=token)

    def remove(self, seat: str) -> Self:
        leaving = self.player(seat)
        return replace(self, players=tuple(each for each in self.players if each != leaving))

    def rename(self, seat: str, name: str) -> Self:
        return self._change(seat, name=_tidy(name))

    def handicap(self, seat: str, steps: Handicap) -> Self:
        return self._change(seat, handicap=steps)

    def give_to_bot(self, seat: str, level: Level) -> Self:
        return self._change(seat, control="bot", level=level, token="")

    def hand_over(self, seat: str) -> Self:
        return self._change(seat, control="phone", level=0, token="")

    def _seat(self, player: Player) -> Self:
        if _one_of(player.seat, self.box.seats) in self.seats:
            raise Refused("seat-taken", seat=player.seat)
        return replace(self, players=(*self.players, player))

    def _change(self, seat: str, **changes: Any) -> Self:
        changed = replace(self.player(seat), **changes)
        return replace(self, players=tuple(changed if p.seat == seat else p for p in self.players))


def _one_of(word: str, known: Sequence[str]) -> str:
    if word not in known:
        raise Refused("unknown")
    return word


def _tidy(name: str) -> str:
    """A name on one line, without the characters that steer a terminal or turn text around."""
    steering = ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI", "PDF", "PDI")
    plain = "".join(
        character
        for character in " ".join(name.split())
        if unicodedata.category(character) not in ("Cc", "Cs")
        and unicodedata.bidirectional(character) not in steering
    )
    if len(plain) > LONGEST_NAME:
        raise Refused("long-name", count=LONGEST_NAME)
    return plain
