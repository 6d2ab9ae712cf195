"""One game in progress: its referee, with the chance, clocks and bots around it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from controller.referee.draft import DraftAction
from controller.referee.referee import Referee, RefereeCheckpoint
from controller.rules.errors import Refused
from controller.rules.play import TABLE, Action, Dice, Event, Race, Shuffle, Step, Weight
from controller.table import replay
from controller.table.bots import THINKING_SECONDS, Bots
from controller.table.chance import ChanceSource
from controller.table.journal_types import Entry, GameOpening
from controller.table.race import Racer, RaceRun
from controller.table.reveals import GlimpseTimer, PendingReveal, RevealTimers
from controller.table.views import Countdown, Player

CHOSEN = ("hand", "tap", "button", "bot", "host")
"""Who gives an action that was somebody's choice, and so can be undone."""


class MatchCheckpoint(Struct, frozen=True):
    """What a restart needs besides the journal's entries."""

    notes: RefereeCheckpoint = RefereeCheckpoint()
    owed: tuple[PendingReveal, ...] = ()
    kept: tuple[Action, ...] = ()
    reveals: int = 0


class Match:
    """Call `advance` after anything else. `entries` and `events` only grow."""

    def __init__(
        self,
        opening: GameOpening,
        entries: Sequence[Entry],
        bookmark: MatchCheckpoint,
        players: Sequence[Player],
        chance_source: ChanceSource,
        now: float,
    ) -> None:
        self.opening = opening
        self.entries = list(entries)
        self.events: list[tuple[int, Event]] = []
        self.game, self._first_state = replay.begin(opening)
        self.reveal_timers = RevealTimers(bookmark.owed, now)
        self.race: RaceRun | None = None
        self._now = now
        self._chance_source = chance_source
        self._reveals = bookmark.reveals
        self._deadline: tuple[str, float] | None = None
        self._bot_due: float | None = None
        self._bots = Bots(self.game, chance_source.random)
        self.seat(players)
        chance_source.kept = bookmark.kept
        self.referee = Referee(self.game, self._replay(), bookmark.notes, self._report)
        self._turn_number = self.referee.pending.turn_number
        self._glimpse_timer = GlimpseTimer(chance_source.random, self._turn_number)
        self._fault: object = None

    @property
    def state(self) -> Any:
        return self.referee.draft.state

    def bookmark(self) -> MatchCheckpoint:
        return MatchCheckpoint(
            self.referee.notes(), self.reveal_timers.owed(), self._chance_source.kept, self._reveals
        )

    def seat(self, players: Sequence[Player]) -> None:
        self._players = players
        self._bots.seat(players)
        for player in players:
            if player.control == "bot":
                self.reveal_timers.forget(player.seat)

    def note(self, kind: Any, **details: Any) -> None:
        self.entries.append(Entry(kind, self._turn_number, **details))

    def announce(self, event: Event) -> None:
        self.events.append((self._turn_number, event))

    # Time

    def set_clock(self, now: float) -> None:
        self._now = now

    def advance(self, stirred: bool) -> bool:
        """Do all that is due, and say whether anything changed. `stirred`: something has."""
        if stirred:
            self._judge()
        while self._take_what_is_due():
            stirred = True
            self._judge()
        for reveal in self._glimpse_timer.due(self.referee.pending, self._now):
            self._report(Step(self.state, reveals=(reveal,)))
            stirred = True
        stirred |= self.reveal_timers.tick(self._now)
        if self._waiting_bot() is None:
            self._bot_due = None
        elif self._bot_due is None:
            self._bot_due = self._now + THINKING_SECONDS
        return stirred

    def wake_at(self) -> float | None:
        times = (
            self._deadline[1] if self._deadline else None,
            self.race.wake_at() if self.race else None,
            self.reveal_timers.wake_at(self._now),
            self._glimpse_timer.wake_at(),
            self._bot_due,
        )
        return min((time for time in times if time is not None), default=None)

    def countdown(self, now: float) -> Countdown | None:
        deadline = self.referee.pending.deadline
        if deadline is None or self._deadline is None:
            return None
        return Countdown(deadline.seconds, max(self._deadline[1] - now, 0.0))

    def _take_what_is_due(self) -> bool:
        pending, now = self.referee.pending, self._now
        if self.race and isinstance(pending.chance, Race):
            wake = self.race.wake_at()
            due = wake is not None and wake <= now
            self.race.tick(now)
            if self.race.outcome is not None:
                self.referee.take(Action(TABLE, pending.chance.verb, self.race.outcome), "race")
                return True
            return due
        if pending.deadline and self._deadline and self._deadline[1] <= now:
            self._deadline = None
            self.referee.take(pending.deadline.action, "clock")
            return True
        if self._bot_due is not None and self._bot_due <= now and (seat := self._waiting_bot()):
            self._bot_due = None
            self.referee.take(self._bots.choose(seat, self.state), "bot")
            # The hand that helps a bot has no say in where its pieces go.
            self.referee.pieces.resync()
            return True
        return False

    def _waiting_bot(self) -> str | None:
        referee = self.referee
        for seat, prompt in referee.pending.prompts.items():
            if seat in self._bots and not (prompt.eyes or referee.layout.errands):
                own_turn = seat == referee.pending.turn
                if not (
                    own_turn
                    and (referee.assessment.holds_up(seat) or self.reveal_timers.tour(self._now))
                ):
                    return seat
        return None

    # Steps

    def _judge(self) -> None:
        self.referee.judge()
        pending, guidance = self.referee.pending, self.referee.guidance
        if pending.deadline is None:
            self._deadline = None
        elif self._deadline is None or self._deadline[0] != pending.deadline.key:
            self._deadline = (pending.deadline.key, self._now + pending.deadline.seconds)
        if not isinstance(pending.chance, Race):
            self.race = None
        elif self.race is None or self.race.outcome is not None:
            racers = [Racer(p.seat, p.control, p.level, p.handicap) for p in self._players]
            self.race = RaceRun(pending.chance, racers, self._chance_source.random, self._now)
        fault = (guidance.reason, guidance.text) if guidance.state == "fault" else None
        if fault not in (None, self._fault) and guidance.why:
            expected, seen = guidance.target or "", guidance.source or ""
            details = {"verb": guidance.piece, "args": (expected, seen), "text": guidance.why}
            self.note("fault", seat=pending.turn, reason=guidance.reason, **details)
            self.announce(Event("fault", guidance.why, pending.turn, (seen or expected,)))
        self._fault = fault

    def _report(self, step: Step[Any]) -> None:
        referee = self.referee
        committed, referee.draft.committed = referee.draft.committed, []
        for action, by, _ in committed:
            self.note("action", seat=action.seat, verb=action.verb, args=action.args, by=by)
        if committed and referee.pending.winner:
            self.note("end", seat=referee.pending.winner, verb="won")
        for event in step.events:
            self.announce(event)
        self._turn_number = referee.pending.turn_number
        self._bots.tell(step)
        for reveal in step.reveals:
            self._reveals += 1
            people = [p for p in self._players if p.seat in reveal.seats and p.control != "bot"]
            self.reveal_timers.add(reveal, people, str(self._reveals), self._now)
        if isinstance(chance := referee.pending.chance, Dice | Shuffle):
            self._roll(chance)

    def _roll(self, chance: Dice | Shuffle) -> None:
        for outcome in self._chance_source.outcomes(chance):
            try:
                self.game.apply(self.state, outcome)
            except Refused:
                continue
            return self.referee.take(outcome, "chance")
        raise AssertionError(f"{self.opening.setup.game} takes no outcome of '{chance.verb}'")

    def _replay(self) -> Any:
        state = self._first_state
        for _, step in replay.replay(self.game, state, replay.standing(self.entries)):
            state = step.state
            self._bots.tell(step)
        return state

    # Undo

    def last_choice(self) -> int | None:
        """Where the last final step stands among the committed actions."""
        for index, entry in reversed(list(enumerate(replay.standing(self.entries)))):
            if entry.by in CHOSEN and self._weight(entry) not in (Weight.DRAFT, Weight.ASIDE):
                return index
        return None

    def undo(self) -> None:
        """Void the last final step. The draft that it committed is open again."""
        if (last := self.last_choice()) is None:
            raise Refused("nothing-to-undo")
        actions, keep = replay.standing(self.entries), last
        while keep and self._weight(actions[keep - 1]) is Weight.DRAFT:
            keep -= 1
        rolled = (replay.action_of(each) for each in actions[last:] if each.by == "chance")
        self._chance_source.kept = (*rolled, *self._chance_source.kept)
        self.note("undo", keep=keep)
        reopened = [DraftAction(replay.action_of(each), each.by) for each in actions[keep:last]]
        self.referee.restore(self._replay(), reopened)
        self._turn_number = self.referee.pending.turn_number
        self.reveal_timers = RevealTimers((), self._now)
        self.race = self._deadline = None

    def _weight(self, entry: Entry) -> Weight:
        return self.game.weight(replay.action_of(entry))
