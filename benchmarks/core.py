"""The rules, the referee and the simulator, in this machine's time."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from random import Random
from statistics import median

import chess

from benchmarks.figures import Figure
from controller.referee.observation import Observation, Piece
from controller.referee.referee import Referee, RefereeCheckpoint
from controller.referee.tracker import TrackerCheckpoint
from controller.rules.catalogue import box, boxes, make_setup
from controller.rules.errors import Refused
from controller.rules.game import Given
from controller.rules.pieces import Dealt
from controller.rules.play import TABLE, Action, Race, Weight
from controller.simulation.chores import face_down
from controller.simulation.series import Series, play_all
from controller.simulation.stories.harness import QueuedDice, StoryHarness
from controller.table.chance import ChanceSource
from controller.table.journal_types import GameOpening

STEPS = 20_000
ROUNDS = 5


def chess_plies(steps: int) -> None:
    random, board = Random(1), chess.Board()
    for _ in range(steps):
        if board.is_game_over():
            board = chess.Board()
        board.push(random.choice(list(board.legal_moves)))


def random_actions(name: str, steps: int, players: int = 2) -> None:
    """Game after game of legal actions picked at random. Chance's outcomes count as actions."""
    game = box(name).open(make_setup(name, box(name).seats[:players]))
    random, state = Random(1), game.start()
    chance_source = ChanceSource(random)
    for _ in range(steps):
        pending = game.pending(state)
        if pending.winner or pending.dealing:
            state = game.start()
            tries = [game.check_deal(state, Dealt(game.deal(random), frozenset()))]
        elif isinstance(race := pending.chance, Race):
            tries = [Action(TABLE, race.verb, (f"{random.choice(race.seats)}=1",))]
        elif pending.chance:
            tries = chance_source.outcomes(pending.chance)
        else:
            legal = game.legal_actions(state, next(iter(pending.prompts)))
            # Switching a preference is no play, and would flatter the figure.
            while game.weight(action := random.choice(legal)) is Weight.ASIDE:
                pass
            tries = [action]
        for action in tries:
            with suppress(Refused):
                state = game.apply(state, action).state
                break


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def playouts() -> Iterator[Figure]:
    works = {name: partial(random_actions, name, STEPS) for name in boxes()}
    works["chess"] = partial(chess_plies, STEPS)
    rounds = [{name: cpu_seconds(work) for name, work in works.items()} for _ in range(ROUNDS)]
    rates = {name: STEPS / median(each[name] for each in rounds) for name in works}
    yield Figure("python-chess, random plies", rates["chess"], "a s")
    for name in boxes():
        yield Figure(f"{name}, random actions", rates[name], "a s")
        yield Figure("  against python-chess", rates[name] / rates["chess"], "times", least=1)


def hard_snapshots() -> Iterator[tuple[str, Callable[[], Referee], Observation]]:
    """A full table, with two chips of each kind in hand and flipped tiles in every room."""
    name = "finders-creepers"
    setup = make_setup(name, box(name).seats)
    rooms = [place.id for place in box(name).open(setup).board.places if place.kind == "room"]
    gear = ("spell-book", "fire-extinguisher", "net", "holy-water-gun", "torch", "silver-stake")
    givens = [Given("casey.at", ("parlour",)), Given("casey.run", ("2",))]
    givens += [Given("casey.gear", ("2",)), Given("casey.tray", gear[:2])]
    for n, room in enumerate(rooms):
        haunted = ("haunted",) * (room in ("attic", "kitchen"))
        givens.append(Given(f"{room}.flipped", (gear[n % 6], *haunted)))
        givens.append(Given(f"{room}.stack", (gear[(n + 1) % 6], gear[(n + 2) % 6])))
    with closing(
        StoryHarness(GameOpening(setup, givens=tuple(givens)), "full", QueuedDice())
    ) as harness:
        match, tidy, down = harness.match, harness.table.observation, face_down(harness.table)
        checkpoint = RefereeCheckpoint(tracker=TrackerCheckpoint(match.pieces.slots))

    def referee() -> Referee:
        return Referee(match.game, match.state, checkpoint)

    def flipped(room: str, haunted: bool = False) -> Piece:
        there = (p for p, at in tidy.pieces.items() if at == room and p not in down)
        return next(p for p in there if p.kind in (("haunted",) if haunted else gear))

    three = {Piece("casey"): "library", flipped("library"): "casey.tray"}
    three[flipped("attic", haunted=True)] = "tower"
    random = Random(1)
    half = random.sample(sorted(tidy.pieces), len(tidy.pieces) // 2)
    strewn = {piece: random.choice([*rooms, "casey.tray"]) for piece in half}
    for what, pieces in {
        "three actions at once": {**tidy.pieces, **three},
        "the same, and the rest swept off": three,
        "half the pieces strewn about": {**tidy.pieces, **strewn, **three},
    }.items():
        yield what, referee, tidy._replace(pieces=pieces)


def verdicts(trials: int) -> Iterator[Figure]:
    for what, make, observation in hard_snapshots():
        times = []
        for _ in range(trials):
            referee = make()
            began = time.process_time()
            referee.see(observation)
            while referee.judge():
                pass
            times.append(time.process_time() - began)
        yield Figure(f"Verdict on {what} ({referee.guidance.state})", 1000 * median(times), "ms", 5)


def simulation(games: int) -> Iterator[Figure]:
    for name in boxes():
        before = os.times()
        simulated = sum(played.score.seconds for played in play_all(Series(name, 3), games))
        after = os.times()
        wall, cpu = after.elapsed - before.elapsed, sum(after[:4]) - sum(before[:4])
        yield Figure(f"simulate {name}, against real time", simulated / wall, "times", least=1000)
        yield Figure(f"  cores kept busy, of {os.cpu_count()}", cpu / wall, "")


def measure(trials: int) -> Iterator[Figure]:
    yield from playouts()
    yield from verdicts(trials)
    yield from simulation(max(trials // 5, 1))
