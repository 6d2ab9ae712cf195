"""A whole game from the lobby to the winner, with nothing but hands and the five buttons."""

from random import Random

import pytest

from controller.games.finders_creepers import BOX
from controller.referee.observation import Observation, Piece
from controller.rules.words import say
from controller.simulation.chores import face_down, fixes
from controller.storage.journal import SqliteJournal
from controller.table.core import Table
from controller.table.presses import REACTION_SECONDS


class Family:
    """Thinks with the top-level bots' minds, and acts as people would."""

    def __init__(self, journal, wiring, seed):
        self.random, self.now = Random(seed), 0.0
        self.table = Table(journal, Random(seed), self.now, game=BOX.id)
        self.sensed = frozenset(self.table.board.tables[wiring])
        self.lying = {}
        self.phases = set()

    @property
    def view(self):
        return self.table.public(self.now)

    def carry(self, piece, place):
        for spot in (None, place):
            self.lying[piece] = spot
            self.now += 0.5
            seen = {piece: at for piece, at in self.lying.items() if at in self.sensed}
            self.table.sense(Observation(seen, self.sensed), self.now)

    def hand(self, kind, source, target):
        down = face_down(self.table)
        there = (p for p, at in self.lying.items() if (p.kind, at) == (kind, source))
        self.carry(min(there, key=down.__contains__), target)

    def press(self, button):
        if button != "next":
            self.table.tick(self.now + 0.01)
            self.now += REACTION_SECONDS + 0.02
        self.table.press(button, self.now)

    def pick(self, text, seat=None):
        for _ in range(300):
            self.press("next")
            if (self.view.menu.text, self.view.menu.seat) == (text, seat):
                return self.press("confirm")
        raise AssertionError(f"Next never comes to {text}")

    def set_up(self, seats):
        for seat in seats:
            self.pick(say("menu.add", seat=seat))
        self.pick(say("variant.no-phones"))
        self.pick(say("menu.start"))
        self.game = self.table.game
        self.minds = {seat: self.game.bot(seat, 3, self.random) for seat in seats}
        counts = self.table.board.pieces.items()
        self.lying = {Piece(kind, n + 1): None for kind, count in counts for n in range(count)}
        for place, kinds in self.table.game.deal(self.random).items():
            for kind in kinds:
                self.hand(kind, None, place)

    def play(self):
        for _ in range(3000):
            view = self.view
            self.phases.add(view.phase)
            if view.winner:
                return view.winner
            assert view.guidance.state != "fault", view.guidance
            for mind in self.minds.values():
                mind.watch(view.play)
            if carries := fixes(self.table, self.lying):
                for piece, place in carries:
                    self.carry(piece, place)
            elif view.phase in ("look", "hiding"):
                self.now += view.countdown.left + 0.1
                self.table.tick(self.now)
            else:
                self.act(self.random.choice(view.asked).seat)
        raise AssertionError(f"the game is stuck: {self.view.guidance}")

    def act(self, seat):
        state = self.table.match_info().state
        action = self.minds[seat].choose(self.game.legal_actions(state, seat))
        _, verb, args = action
        at, tray = self.game.ruleset.hunter(state, seat).at, f"{seat}.tray"
        if verb in ("search", "scan", "end-turn"):
            self.press(verb)
        elif verb == "move":
            self.hand(seat, at, args[0])
        elif verb == "expel":
            self.hand("haunted", *args)
        elif verb in ("claim", "show"):
            self.carry(Piece(args[0]), tray if tray in self.sensed else "gate")
            if self.view.guidance.options:
                self.pick(say("ask.show", seat=seat, card=args[0]))
            self.carry(Piece(args[0]), "hideout" if verb == "claim" else None)
        elif verb == "collect" and tray in self.sensed:
            self.hand(args[0], at, tray)
            for given in args[1:]:
                self.hand(given, tray, at)
        elif verb == "catch" and tray in self.sensed:
            for tile in self.game.ruleset.combos[args[0]]:
                self.hand(tile, tray, "discard")
            self.press("confirm")
        else:
            self.pick(self.game.offer(state, action).text, seat)


@pytest.mark.parametrize(("wiring", "players"), [("full", 2), ("full", 4), ("rooms", 3)])
def test_buttons_and_hands_play_a_whole_game(wiring, players):
    journal = SqliteJournal.in_memory()
    family = Family(journal, wiring, seed=players)
    family.set_up(BOX.seats[:players])
    winner = family.play()
    journal.close()
    assert [len(h.caught) for h in family.view.play.hunters if h.seat == winner] == [3]
    assert family.phases >= {"look", "cards", "hiding", "tombstones", "escape", "reward"}
