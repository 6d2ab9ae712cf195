"""Finds the cheapest legal explanation of the pieces that moved."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from controller.referee.diff import BoardDiff, SensedBoard, diff_board
from controller.referee.draft import Draft
from controller.referee.slots import follow
from controller.rules.errors import Refused
from controller.rules.game import Game
from controller.rules.pieces import Difference, Objection, Reading, Shift
from controller.rules.play import Weight

MOST_TRIALS = 150
"""A real turn needs a few dozen. More means a swept board, which nothing will explain."""
MOST_WRONG = 12
"""With more pieces than this against the rules, none is read as a move until some are put back."""


class Baseline(NamedTuple):
    """The table as it would stand with the latest `rewind` deeds of the draft taken back.

    They had brought pieces to the places that are now `left`.
    """

    rewind: int
    state: Any
    diff: BoardDiff
    left: frozenset[str] = frozenset()


class Explanation(NamedTuple):
    """`readings` lead from `baseline` to `state`. They leave `faults`, and `lifted` pieces."""

    baseline: Baseline
    readings: tuple[Reading, ...]
    state: Any
    faults: tuple[Shift, ...]
    lifted: tuple[Shift, ...]
    objections: tuple[Objection, ...]

    @property
    def half(self) -> bool:
        return bool(self.readings) and self.readings[-1].extent == "half"


class Verdict(NamedTuple):
    """The `best` explanation; those to ask about first, if any; and what speaks for its faults."""

    best: Explanation
    questions: tuple[Explanation, ...] = ()
    objections: tuple[Objection, ...] = ()

    @property
    def sure(self) -> Explanation | None:
        """What can be done at once: a takeback, whole readings, or both."""
        best = self.best
        whole = tuple(reading for reading in best.readings if reading.extent != "half")
        if best.faults or self.questions or not (whole or best.baseline.rewind):
            return None
        # A walk there and back is no takeback, if it has fetched the piece that is in a hand.
        if not whole and any(shift.source in best.baseline.left for shift in best.lifted):
            return None
        return best._replace(readings=whole)


def spoken(game: Game[Any], reading: Reading) -> bool:
    return any(game.weight(a) in (Weight.SPOKEN, Weight.GUARDED) for a in reading.actions)


def guessed(reading: Reading) -> bool:
    """Whether it rests on an absence, which is only a hint."""
    return reading.extent != "awaited" and any(s.target is None for s in reading.shifts)


def needs_word(game: Game[Any], reading: Reading) -> bool:
    return reading.extent != "half" and (guessed(reading) or spoken(game, reading))


def judge(game: Game[Any], draft: Draft, now: BoardDiff, board: SensedBoard) -> Verdict:
    baselines = _baselines(game, draft, now, board)
    found = [each for baseline in baselines for each in _explanations(game, baseline, board)]
    fewest = min(len(each.faults) for each in found)
    if fewest:
        least_wrong = (each for each in found if len(each.faults) == fewest)
        best = min(least_wrong, key=lambda each: (each.baseline.rewind, len(each.lifted)))
        from_the_start = (o for each in found if not each.readings for o in each.objections)
        return Verdict(best, (), (*best.objections, *from_the_start))
    best, *rivals = _best(game, [each for each in found if not each.faults])
    first = best.readings[0] if best.readings else None
    if first is None or first.extent == "half" or not (rivals or needs_word(game, first)):
        return Verdict(best)
    return Verdict(best, tuple(each for each in (best, *rivals) if each.readings))


def landings(game: Game[Any], state: Any, seat: str) -> set[str]:
    """The seat's own places, and those that its draft actions have to do with."""
    drafts = (a for a in game.legal_actions(state, seat) if game.weight(a) is Weight.DRAFT)
    own = {place.id for place in game.board.places if place.seat == seat}
    return own.union(*(game.offer(state, action).places for action in drafts))


def reach(game: Game[Any], state: Any, seat: str, lifted: Shift) -> tuple[str, ...]:
    """Where `seat` could set a lifted piece down as a whole move, with no word needed."""

    def is_a_move(place: str) -> bool:
        legal, _ = _try(game, state, Difference((lifted._replace(target=place),), frozenset()))
        return any(each.extent != "half" and not spoken(game, each) for each, _ in legal)

    return tuple(filter(is_a_move, sorted(landings(game, state, seat) - {lifted.source})))


def _best(game: Game[Any], legal: Sequence[Explanation]) -> list[Explanation]:
    """The explanations that are equally good, and both begin and end differently."""

    def doubt(each: Explanation) -> tuple[bool, int, int]:
        return each.half, len(each.lifted), sum(spoken(game, r) for r in each.readings)

    def price(each: Explanation) -> tuple[int, int, int]:
        # A slide through rooms ends as one walk, but nothing is taken back only to be done again.
        open_actions = sum(len(reading.actions) for reading in each.readings) - each.baseline.rewind
        return 0 if each.half else game.spent(each.state), open_actions, each.baseline.rewind

    least = min(map(doubt, legal))
    ranked = sorted((each for each in legal if doubt(each) == least), key=price)
    # Price says nothing about where a piece went out of sight: all such places are offered.
    if not any(map(guessed, ranked[0].readings)):
        ranked = [e for e in ranked if game.spent(e.state) == game.spent(ranked[0].state)]
    distinct: list[Explanation] = []
    for each in ranked:
        if not any(each.state == kept.state or _asks_alike(each, kept) for kept in distinct):
            distinct.append(each)
    return distinct


def _asks_alike(one: Explanation, other: Explanation) -> bool:
    return [r.question for r in one.readings[:1]] == [r.question for r in other.readings[:1]]


def _baselines(
    game: Game[Any], draft: Draft, now: BoardDiff, board: SensedBoard
) -> Iterator[Baseline]:
    """Today's table, then each takeback that the hands have given cause for, latest first."""
    yield Baseline(0, draft.state, now)
    left: set[str] = set()
    for rewind, draft_action in enumerate(reversed(draft.open_actions), 1):
        state = draft.states[-1 - rewind]
        slots = list(follow(now.slots, now.spots, game.layout(state).demands, 0))
        # A tile picked up before a walk and set down after it belongs before the walk.
        cause = any(s.target and now.piece(s) in draft_action.lifted for s in now.shifts)
        for index, (old, new) in enumerate(zip(now.slots, slots, strict=False)):
            if old.expected != new.expected:
                slots[index] = new._replace(accepted=new.expected)
                left.add(old.expected)
                cause |= any(s.slot == index and s.target for s in now.shifts)
        if not cause:
            return
        now = diff_board(tuple(slots), board)
        yield Baseline(rewind, state, now, frozenset(left))


def _explanations(game: Game[Any], baseline: Baseline, board: SensedBoard) -> list[Explanation]:
    """Every way to explain some of the shifts, with the surest readings first."""
    found: list[Explanation] = []
    visited: set[tuple[Any, frozenset[int], bool]] = set()

    def visit(state: Any, readings: tuple[Reading, ...], shifts: tuple[Shift, ...]) -> None:
        half = bool(readings) and readings[-1].extent == "half"
        key = (state, frozenset(shift.slot for shift in shifts), half)
        if key in visited or len(visited) >= MOST_TRIALS:
            return
        visited.add(key)
        legal, objections = _try(game, state, Difference(shifts, board.blind))
        forbidden = {o.shift.slot for o in objections}
        faults = tuple(s for s in shifts if s.target or s.slot in forbidden)
        lifted = tuple(s for s in shifts if not s.target and s.slot not in forbidden)
        found.append(Explanation(baseline, readings, state, faults, lifted, objections))
        for reading, after in () if half or len(forbidden) > MOST_WRONG else legal:
            settled = {shift.slot for shift in reading.shifts}
            visit(after, (*readings, reading), tuple(s for s in shifts if s.slot not in settled))

    visit(baseline.state, (), baseline.diff.shifts)
    return found


def _try(
    game: Game[Any], state: Any, difference: Difference
) -> tuple[list[tuple[Reading, Any]], tuple[Objection, ...]]:
    """The legal readings with the states that they lead to, and what speaks against the others."""
    legal: list[tuple[Reading, Any]] = []
    objections: list[Objection] = []
    for reading in game.explain(state, difference) if difference.shifts else ():
        if isinstance(reading, Objection):
            objections.append(reading)
            continue
        after = state
        try:
            for action in reading.actions:
                after = game.apply(after, action).state
        except Refused as refusal:
            # A piece in a hand has done nothing wrong yet.
            objections += [Objection(s, refusal) for s in reading.shifts if s.target]
        else:
            legal.append((reading, state if reading.extent == "half" else after))
    # A figurine may be only sliding through, so its walk comes last, and stays open.
    legal.sort(key=lambda pair: (needs_word(game, pair[0]), _walks(game, pair[0])))
    return legal, tuple(objections)


def _walks(game: Game[Any], reading: Reading) -> bool:
    return any(shift.kind in game.setup.seats for shift in reading.shifts)
