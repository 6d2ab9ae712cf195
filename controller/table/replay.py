"""Plays a journalled game again from its entries."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any

from controller.rules.catalogue import box
from controller.rules.errors import Refused
from controller.rules.game import Game
from controller.rules.play import Action, Step
from controller.table.journal_types import Entry, GameOpening, JournalError


def begin(opening: GameOpening) -> tuple[Game[Any], Any]:
    """The game, and its state before the first entry."""
    chosen = box(opening.setup.game)
    if opening.givens is not None:
        return chosen.stage(opening.setup, opening.givens)
    game = chosen.open(opening.setup)
    return game, game.start()


def action_of(entry: Entry) -> Action:
    return Action(entry.seat, entry.verb, entry.args)


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """The committed actions that no undo has voided."""
    actions: list[Entry] = []
    for entry in entries:
        if entry.kind == "action":
            actions.append(entry)
        elif entry.kind == "undo":
            del actions[entry.keep :]
    return actions


def replay(
    game: Game[Any], state: Any, entries: Iterable[Entry]
) -> Iterator[tuple[Entry, Step[Any]]]:
    """Each entry with the step that it made. One that is no action has no events."""
    states = [state]
    for entry in entries:
        if entry.kind == "undo":
            del states[entry.keep + 1 :]
        if entry.kind != "action":
            yield entry, Step(states[-1])
            continue
        try:
            step = game.apply(states[-1], action_of(entry))
        except Refused as refusal:
            raise JournalError(
                f"The rules refuse the journal's '{entry.verb}' in turn {entry.turn_number} "
                f"({refusal.reason}). Please send in the bundle that `hauntable report` writes."
            ) from refusal
        states.append(step.state)
        yield entry, step


def digest(entries: Sequence[Entry]) -> str:
    """Equal for two games exactly when the same actions stand in them."""
    lines = "\n".join(str(action_of(entry)) for entry in standing(entries))
    return sha256(lines.encode()).hexdigest()
