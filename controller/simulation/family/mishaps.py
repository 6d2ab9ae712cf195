"""The things that happen at a family's table and are no move. None of them may change the game."""

from random import Random

from controller.referee.observation import Piece
from controller.rules.play import Action, Weight
from controller.simulation.family.hands import FamilyHands
from controller.simulation.family.onlooker import Onlooker
from controller.simulation.family.planning import Planner
from controller.simulation.players.motions import Carry, Motions


class Mishaps:
    def __init__(
        self, seen: Onlooker, hands: FamilyHands, planner: Planner, random: Random
    ) -> None:
        self._seen = seen
        self._hands = hands
        self._planner = planner
        self._random = random

    def maybe(self) -> bool:
        """Now and then let one happen, and say whether one did. The table must be ready."""
        chances = {
            self._change_mind: 0.04,
            self._move_out_of_turn: 0.025,
            self._start_too_soon: 0.05,
            self._knock_over: 0.02,
            self._mix_face_down: 0.012,
            self._peek: 0.008,
            self._press_confirm: 0.005,
            self._sweep: 0.0007,
        }
        roll = self._random.random()
        for mishap, chance in chances.items():
            if (roll := roll - chance) < 0 and self._seen.has_readers:
                mishap()
                return True
        return False

    def _change_mind(self) -> None:
        """Begin a move and put the pieces back. If the table asks meanwhile, perhaps say No."""
        seen, hands = self._seen, self._hands
        if (plan := self._planner.any_by_hand()) is None:
            return
        draft = seen.draft
        back = [Carry(piece, seen.place_of(piece)) for piece, _ in reversed(plan.carries)]
        Motions.carry_all(hands, plan.carries)
        hands.await_table()
        no = next((each for each in seen.answers() if each.option.kind == "no"), None)
        if no and seen.draft == draft and hands.sometimes(0.6):
            hands.answer(no)
            return
        self._put_back(back, draft)

    def _put_back(self, carries: list[Carry], draft: list[Action]) -> None:
        seen, hands = self._seen, self._hands
        set_down_badly = hands.set_down_badly
        Motions.carry_all(hands, carries)
        hands.await_table()
        # No reader sees a piece come back to a blind place, or out of its reach. That takes a tap.
        is_blind = any(target in seen.blind for _, target in carries)
        if is_blind or hands.set_down_badly > set_down_badly:
            hands.restore(draft)

    def _move_out_of_turn(self) -> None:
        seen, hands = self._seen, self._hands
        others = [seat for seat in seen.game.setup.seats if seat != seen.pending.turn]
        figurine, draft = Piece(self._random.choice(others)), seen.draft
        source = seen.place_of(figurine)
        if target := hands.beside(source):
            hands.carry(Carry(figurine, target))
            hands.await_table()
            if seen.draft != draft or hands.sometimes(0.3):
                self._put_back([Carry(figurine, source)], draft)

    def _start_too_soon(self) -> None:
        """The next player moves before this one has finished, and is told to put it back."""
        if carries := self._planner.next_players_move():
            seen, draft = self._seen, self._seen.draft
            back = [Carry(piece, seen.place_of(piece)) for piece, _ in reversed(carries)]
            Motions.carry_all(self._hands, carries)
            self._hands.await_table()
            self._put_back(back, draft)

    def _knock_over(self) -> None:
        figurine = Piece(self._random.choice(self._seen.game.setup.seats))
        self._lift_and_replace(figurine, self._random.uniform(0.2, 6))

    def _peek(self) -> None:
        """Look under any face-down piece."""
        if down := self._face_down():
            self._lift_and_replace(self._random.choice(down), self._random.uniform(0.5, 3))

    def _lift_and_replace(self, piece: Piece, seconds: float) -> None:
        hands, place = self._hands, self._seen.place_of(piece)
        hands.lift(piece)
        hands.pause(seconds)
        hands.put(piece, place)
        hands.await_table()

    def _mix_face_down(self) -> None:
        """Knock a few face-down pieces off, and put them back on each other's places, or on one."""
        seen, hands = self._seen, self._hands
        down = self._face_down()
        pieces = self._random.sample(down, min(self._random.randint(2, 3), len(down)))
        places = [seen.place_of(piece) for piece in pieces]
        places = places[1:] + (places[:1] if hands.sometimes(0.7) else places[1:2])
        for piece in pieces[: len(places)]:
            hands.lift(piece)
        hands.pause(self._random.uniform(0.3, 3))
        for piece, place in zip(pieces, places, strict=False):
            hands.put(piece, place)
            hands.pause(self._random.uniform(0.0, 1.0))
        hands.await_table()

    def _face_down(self) -> list[Piece]:
        seen = self._seen
        down = sorted(piece for piece, look in seen.looks().items() if look != piece.kind)
        return [piece for piece in down if seen.place_of(piece) not in (None, *seen.blind)]

    def _press_confirm(self) -> None:
        """With nothing asked or lit, and several things to do, Confirm means nothing."""
        seen, hands = self._seen, self._hands
        choices = seen.choices(seen.pending.turn)
        spoken = sum(seen.game.weight(each) in (Weight.SPOKEN, Weight.GUARDED) for each in choices)
        if spoken > 1 and not seen.guidance.options and not seen.public.menu:
            hands.pause(1)
            hands.press("confirm")
            hands.pause(1)

    def _sweep(self) -> None:
        seen, hands = self._seen, self._hands
        middle = self._random.uniform(0.3, 0.7)
        for place in seen.game.board.places:
            if place.x < middle and not place.drop and place.id not in seen.blind:
                for piece in seen.lying(place.id):
                    hands.lift(piece)
        hands.await_table()
