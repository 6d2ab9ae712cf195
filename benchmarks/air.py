"""From a hand to the lights and the referee, in emulated PN5180 air and SPI time.

The real drivers, scanner, link, presence filter, referee and lights run against the chip
emulators, with each game's stock wiring, so the figures are the same on any machine. They leave
out the Pi's own time, which `daemon` measures, and the Pico's, unless `call_us` stands in for it.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle
from random import Random

from benchmarks.figures import Figure, percentile_ms
from controller.config.schema import LightsConfig
from controller.outputs.lights.display import LedDisplay
from controller.referee.observation import Piece
from controller.rules.catalogue import box
from controller.rules.play import Dice
from controller.simulation.bench import Bench
from controller.simulation.chores import face_down
from controller.storage.journal import SqliteJournal
from controller.table.chance import ChanceSource
from controller.table.commands import HOST, Command
from controller.table.core import Table
from hardware.scanning.antenna_tracker import AntennaTracker
from tests.firmware_bridge.emulated import EmulatedTable

CREEPERS, SPOK = "finders-creepers", "spokjagarna"
FLIGHT_SECONDS = (0.4, 1.2)
GIVE_UP_SECONDS = 10.0
TURNS_A_GAME = 16
PICO_CALL_US = 100
"""Stands in for the firmware's own time. With the bus's, it is a little more than `pico` finds."""


class RoundRobin:
    """The usual way: one whole inventory after another."""

    def __init__(self, readers, shared, clock) -> None:
        self.trackers = [
            AntennaTracker(address, reader, clock) for address, reader in readers.items()
        ]
        self._order = cycle(self.trackers)

    def focus(self, addresses, uids) -> None:
        pass

    def step(self, my_turn: bool) -> AntennaTracker:
        watch = next(self._order)
        watch.survey()
        return watch


class QuietDice(ChanceSource):
    """Blanks where a die has them, so that no shuffle or race gets in the way."""

    def roll(self, dice: Dice) -> tuple[str, ...]:
        return tuple("blank" if "blank" in die else self.random.choice(die) for die in dice.dice)


class EmulatedGame:
    """A game that has just been dealt, with every seat taken."""

    def __init__(self, game: str, random: Random, bridges=EmulatedTable, **emulation) -> None:
        self._random = random
        self._ids = map(str, count())
        self.table = Table(SqliteJournal.in_memory(), QuietDice(random), 0.0, game=game)
        bridges = partial(bridges, **emulation)
        self.bench = Bench(
            self.table, random, bridges=bridges, display=LedDisplay(LightsConfig(), {})
        )
        for seat in box(game).seats:
            self.table.join(seat, "", seat, 0.0)
        self.tap(HOST, "start")
        self.bench.deal()
        self.until(lambda: self.table.stage == "playing")
        for verb in ("ready", "seen"):
            for seat in box(game).seats:
                self.tap(seat, verb)

    @property
    def match(self):
        return self.table.match_info()

    @property
    def lying(self):
        return self.bench.simulated.pieces

    @property
    def turn(self) -> str:
        return self.match.pending.turn

    def tap(self, sender: str, verb: str) -> None:
        self.bench.command(Command(next(self._ids), sender, verb))

    def until(self, condition: Callable[[], object]) -> float:
        """The time at which it came to hold."""
        end = self.bench.now + GIVE_UP_SECONDS
        while not condition():
            assert self.bench.now < end, f"The table never answered: {self.table.public(end)}"
            self.bench.step_to_next_wake(end)
        return self.bench.now

    def legal(self, verb: str) -> list[tuple[str, ...]]:
        actions = self.match.game.legal_actions(self.match.state, self.turn)
        return [action.args for action in actions if action.verb == verb]

    def walks(self) -> list[str]:
        """Where the player may walk to, and be seen to arrive."""
        return [place for (place,) in self.legal("move") if place in self.bench.simulated.antennas]

    def carry(self, piece: Piece, place: str) -> tuple[float, float]:
        """The seconds from setting it down until the place turns white, and until it is judged."""
        bench, before = self.bench, self.match.state
        bench.wait(self._random.uniform(0.5, 1.5))
        bench.move(piece, None)
        bench.wait(self._random.uniform(*FLIGHT_SECONDS))
        bench.move(piece, place)
        down, lit, arriving = bench.now, [], bench.pipeline.presence.arrivals

        def judged() -> bool:
            # Dice are shown in white too, so the piece must have been read as well.
            if self._is_white(place) and bench.simulated.uids[piece] in arriving():
                lit.append(bench.now)
            return self.match.state != before

        end = self.until(judged)
        # With no white first, the verdict's own light is the first.
        return min(lit, default=end) - down, end - down

    def _is_white(self, place: str) -> bool:
        [(strip, number)] = self.bench.pipeline.hardware_map.wiring.leds[place]
        colour = set(self.bench.bridges.leds(strip)[3 * number : 3 * number + 3])
        return len(colour) == 1 and colour != {0}

    def use_the_room(self) -> float | None:
        """Push out a Haunted Object, or else take a tile: the seconds until that is judged."""
        seat, room = self.turn, self.lying[Piece(self.turn)]
        stack = sorted(piece for piece in face_down(self.table) if self.lying[piece] == room)
        if not (stack and self.match.state.actions):
            return None
        if haunted := [piece for piece in stack if piece.kind == "haunted"]:
            self.tap(seat, "search")
            pushes = [target for source, target in self.legal("expel") if source == room]
            return self.carry(haunted[0], self._random.choice(pushes))[1] if pushes else None
        return self.carry(stack[0], f"{seat}.tray")[1]

    def disturb(self) -> float:
        """The seconds until the referee knows that some face-down piece has been knocked away."""
        self.bench.wait(self._random.uniform(0.5, 1.5))
        piece = self._random.choice(sorted(face_down(self.table)))
        home = self.lying[piece]
        elsewhere = sorted({self.lying[each] for each in face_down(self.table)} - {home})
        self.bench.move(piece, self._random.choice((None, self._random.choice(elsewhere))))
        began = self.bench.now
        noticed = self.until(lambda: self.table.observation.pieces.get(piece) != home)
        self.bench.move(piece, home)
        self.until(lambda: self.table.observation.pieces.get(piece) == home)
        return noticed - began


def play(game: str, trials: int, **emulation) -> tuple[list[float], list[float], list[float]]:
    """Each turn a figurine walks, and takes or pushes a tile if it may.

    Gives the figurines' first lights, their verdicts, and the tiles' verdicts.
    """
    random = Random(1)
    lights, walks, tiles = [], [], []
    while len(lights) < trials:
        sitting = EmulatedGame(game, random, **emulation)
        for _ in range(TURNS_A_GAME):
            seat = sitting.turn
            if game == SPOK:
                sitting.tap(seat, "roll")
            if places := sitting.walks():
                place = random.choice(places)
                light, walk = sitting.carry(Piece(seat), place)
                lights.append(light)
                walks.append(walk)
                if game == CREEPERS and (tile := sitting.use_the_room()):
                    tiles.append(tile)
            sitting.tap(seat, "end-turn")
            sitting.until(lambda sitting=sitting, seat=seat: sitting.turn != seat)
            sitting.bench.do_chores()
            sitting.bench.settle()
    return lights, walks, tiles


def measure(trials: int) -> Iterator[Figure]:
    def p95(what: str, seconds: list[float], most: float | None = None) -> Figure:
        return Figure(f"{what}, p95", percentile_ms(seconds, 95), "ms", most)

    lights, walks, tiles = play(CREEPERS, trials)
    yield (first := p95("Figurine set down to first light", lights, 150))
    usual = play(CREEPERS, trials // 2, scanner=RoundRobin)[0]
    yield (slow := p95("  with a round-robin scan", usual))
    yield Figure("  sooner than that by", slow.value / first.value, "times", least=3)
    yield p95("Figurine set down to judged", walks, 400)
    yield p95("Tile collected or pushed, set down to judged", tiles, 400)
    yield p95("Spökjägarna's figurine set down to judged", play(SPOK, trials // 2)[1], 400)
    for game in (CREEPERS, SPOK):
        sitting = EmulatedGame(game, Random(2))
        waits = [sitting.disturb() for _ in range(trials // 2)]
        yield Figure(f"Unexpected change to noticed, {game}, worst", 1000 * max(waits), "ms", 1500)
    for how, emulation in (
        ("6% of reads missed", {"miss": 0.06}),
        (f"{PICO_CALL_US} us added to each SPI transfer", {"call_us": PICO_CALL_US}),
    ):
        lights, walks, tiles = play(CREEPERS, trials // 2, **emulation)
        yield p95(f"With {how}: first light", lights)
        yield p95("  any piece judged", walks + tiles)
