"""The family's hands, on the pieces, the phones and the buttons."""

from itertools import count
from random import Random

from controller.referee.observation import Piece
from controller.rules.play import Action
from controller.simulation.family.onlooker import Answer, Onlooker
from controller.simulation.harness import Harness
from controller.simulation.players.motions import PATIENCE, ClumsyMotions
from controller.simulation.players.phones import SimulatedPhones
from controller.simulation.players.trace import Trace
from controller.table.buttons import BUTTONS
from controller.table.commands import TAKE_BACK, Command

READING_SECONDS = 0.9
"""How long a person takes to see what a press did, before they mean to press again."""
DOUBLE_PRESS_SECONDS = (0.15, 0.4)
MOST_NEXTS = 12


class FamilyHands(ClumsyMotions):
    """`off_board` are the pieces that have been picked up or knocked off, and not put anywhere."""

    def __init__(
        self,
        harness: Harness,
        seen: Onlooker,
        phones: SimulatedPhones,
        trace: Trace,
        random: Random,
    ) -> None:
        super().__init__(harness, trace, random)
        self.off_board: set[Piece] = set()
        self.presses = 0
        self._seen = seen
        self._phones = phones
        self._ids = (f"again-{number}" for number in count())

    def lift(self, piece: Piece) -> None:
        self.off_board.add(piece)
        super().lift(piece)

    def put(self, piece: Piece, place: str | None) -> None:
        self.off_board.discard(piece)
        super().put(piece, place)

    def tap(self, seat: str, verb: str, *args: str) -> str | None:
        """Tap on a phone, sometimes twice. Returns the reason if the table refuses."""
        prompt = self.harness.table.prompt(seat)
        reason = self._phones.tap(seat, verb, *args).reason
        if reason is None and verb != "still-there" and self.sometimes(0.05):
            self.harness.command(Command(next(self._ids), seat, verb, args, prompt))
        return reason

    def restore(self, draft: list[Action]) -> None:
        """Tap until the table's draft is this one again."""
        seen = self._seen
        while seen.draft != draft[: len(seen.draft)]:
            self.tap(seen.draft[-1].seat, TAKE_BACK)
        for seat, verb, args in draft[len(seen.draft) :]:
            self.tap(seat, verb, *args)

    def say(self, action: Action) -> str | None:
        """Declare an action by its own button, by the buttons' menu, or on the phone."""
        if self._seen.pending.deadline is None:
            if action.verb in BUTTONS and action.seat == self._seen.pending.turn:
                if self.sometimes(0.4):
                    return self._press_for_answer(action.verb)
            elif self.sometimes(0.04) and self._light(action):
                return self._press_for_answer("confirm")
        return self.tap(action.seat, action.verb, *action.args)

    def answer(self, answer: Answer) -> None:
        seen, option = self._seen, answer.option
        is_only_one = sum(each.kind != "no" for each in seen.guidance.options) == 1
        if option.kind != "no" and is_only_one and self.sometimes(0.3) and not seen.public.menu:
            self._press_for_answer("confirm")
        else:
            self.tap(seen.guidance.seat or seen.pending.turn, "confirm", option.id)

    def press(self, button: str) -> None:
        self.presses += 1
        self._trace.add("press", button)
        self.harness.press(button)

    def _press_for_answer(self, button: str) -> str | None:
        """Press, sometimes twice, and watch what the table makes of it."""
        self.pause(READING_SECONDS)
        latest = self._latest_notice()
        self.press(button)
        if self.sometimes(0.2):
            self.pause(self._random.uniform(*DOUBLE_PRESS_SECONDS))
            self.press(button)
        self.pause(0.1)
        self.pause(PATIENCE, lambda: self._latest_notice() > latest)
        events = (n.event for n in self._seen.public.notices if n.number > latest)
        keys = (event.text.key for event in events if event.cue == "fault" and not event.places)
        return next(keys, None)

    def _latest_notice(self) -> int:
        return self._seen.public.notices[-1].number

    def _light(self, action: Action) -> bool:
        """Press Next until the action is lit, if it is near the top of the menu."""
        seen = self._seen
        if action not in seen.choices(action.seat)[:MOST_NEXTS]:
            return False
        label = seen.game.offer(seen.imagine(action.seat), action).text
        for _ in range(MOST_NEXTS):
            self.press("next")
            self.pause(0.4)
            if (menu := seen.public.menu) and (menu.seat, menu.text) == (action.seat, label):
                return True
        return False
