"""The players' phones. They see their own seats' views, and nothing else."""

from collections.abc import Callable
from itertools import count
from random import Random

from msgspec.structs import replace

from controller.rules.play import Shown
from controller.simulation.harness import Harness
from controller.table.commands import HOST, Command, Reply

MOST_BLASTS = 4
LONGEST_OUTAGE = 45


class SimulatedPhones:
    """On a `rough` network the broker goes away, commands come twice, and old ones turn up."""

    def __init__(self, harness: Harness, random: Random, rough: bool) -> None:
        self.shown: list[tuple[str, str, Shown]] = []
        """Each seat, kind and content of the reveals so far."""
        self.taps = 0
        """How many times a player has tapped an action or an answer."""
        self.on_tap: Callable[..., None] = lambda *words: None
        self._harness = harness
        self._random = random
        self._rough = rough
        self._ids = map(str, count())
        self._old: list[Command] = []

    def send(self, sender: str, verb: str, *args: str) -> Reply:
        table, now = self._harness.table, self._harness.now
        prompt = table.host(now).prompt if sender == HOST else table.prompt(sender)
        return self._harness.command(Command(next(self._ids), sender, verb, args, prompt))

    def tap(self, seat: str, verb: str, *args: str) -> Reply:
        command = Command(next(self._ids), seat, verb, args, self._harness.table.prompt(seat))
        self.taps += 1
        if self._rough and self._random.random() < 0.02:
            self._wait_for_the_broker()
        reply = self._harness.command(command)
        if reply.reason is None:
            self.on_tap("tap", seat, verb, *args)
            if self._rough and verb != "still-there":
                self._echo(command)
        return reply

    def _wait_for_the_broker(self) -> None:
        """A tap is on its way all this time. Under a countdown it would rightly come too late."""
        if self._harness.table.public(self._harness.now).countdown is None:
            seconds = self._random.randint(1, LONGEST_OUTAGE)
            self._harness.wait(seconds)
            self.on_tap("wait", f"{seconds * 1000}ms")

    def _echo(self, command: Command) -> None:
        self._old.append(command)
        if self._random.random() < 0.05:
            self._harness.command(command)
        if self._random.random() < 0.05:
            self._harness.command(replace(command, id=next(self._ids)))  # A double tap.
        if self._random.random() < 0.05:
            self._harness.command(self._random.choice(self._old))

    def look(self, seats: list[str]) -> list[tuple[str, Shown]]:
        """Be ready for these seats' reveals, look at them, and put them away."""
        for seat in seats:
            self.send(seat, "ready")
        views = [self._harness.table.seat(seat, self._harness.now) for seat in seats]
        seen = [(view.seat, s.kind, s.shown) for view in views for s in view.sees if s.countdown]
        self.shown += seen
        self._harness.wait(2)
        for seat in seats:
            self.send(seat, "seen")
        return [(seat, shown) for seat, _, shown in seen]

    def race(self, seats: tuple[str, ...]) -> None:
        """Take the next step in a race."""
        harness = self._harness
        race = harness.table.public(harness.now).race
        racers = {seat: harness.table.seat(seat, harness.now).race for seat in seats}
        blasts = sum(score.count for score in race.scores) if race else 0
        for seat, racer in racers.items():
            # The starter may go early, but these players wait for each other.
            if racer and racer.verbs and race and seat in race.awaits:
                self.send(seat, racer.verbs[0])
                return
        if race is None or race.phase != "running" or blasts >= MOST_BLASTS:
            harness.wait(race.left + 0.01 if race else 1)
            return
        harness.wait(self._random.uniform(1, 3))
        seat = self._random.choice(seats)
        if (racer := racers[seat]) and racer.ghosts:
            self.send(seat, "blast", str(racer.ghosts[0].id))
