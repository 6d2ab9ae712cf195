"""Turns a journalled game into readable lines, by replaying its entries."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from controller.rules.play import Step
from controller.table import replay
from controller.table.commands import HOST
from controller.table.journal_types import Entry, GameOpening
from controller.texts import Wording


class TranscriptLine(Struct, frozen=True, omit_defaults=True):
    """`kind` is `event`, `secret`, or that of a journal entry. `time` is a Unix time."""

    time: float
    turn: int
    kind: str
    text: str
    seat: str = ""
    reason: str = ""


class Transcript(Struct, frozen=True):
    """`actions` and `digest` cover the actions that were not undone. `winner` is a seat."""

    number: int
    game: str
    variant: str
    players: dict[str, str]
    finished: bool
    winner: str | None
    actions: int
    digest: str
    lines: tuple[TranscriptLine, ...]


def transcribe(
    number: int,
    opening: GameOpening,
    stamped: Sequence[tuple[float, Entry]],
    language: str = "en",
    *,
    secrets: bool = False,
) -> Transcript:
    """What everyone saw. With `secrets`, also each action in full and what each seat was shown."""
    setup = opening.setup
    game, state = replay.begin(opening)
    words = Wording(setup.game, language, {**game.board.names, **opening.names})
    entries = [entry for _, entry in stamped]
    lines: list[TranscriptLine] = []
    finished = False
    for (time, _), (entry, step) in zip(stamped, replay.replay(game, state, entries), strict=True):
        state = step.state
        finished = entry.kind == "end" or (finished and entry.kind != "undo")
        for kind, text in _describe(entry, step, words):
            if secrets or kind != "secret":
                lines.append(
                    TranscriptLine(time, entry.turn_number, kind, text, entry.seat, entry.reason)
                )
    return Transcript(
        number=number,
        game=setup.game,
        variant=setup.variant,
        players={seat: words.name(seat) for seat in setup.seats},
        finished=finished,
        winner=game.pending(state).winner,
        actions=len(replay.standing(entries)),
        digest=replay.digest(entries),
        lines=tuple(lines),
    )


def _describe(entry: Entry, step: Step[Any], words: Wording) -> Iterator[tuple[str, str]]:
    why = words.say(entry.text) if entry.text else entry.reason
    match entry.kind:
        case "action":
            yield "secret", f"{replay.action_of(entry)} (by {entry.by})"
            yield from (("event", words.say(event.text)) for event in step.events)
            for reveal in step.reveals:
                shown = ", ".join(f"{words.name(it)} ({words.name(at)})" for at, it in reveal.shown)
                yield "secret", f"Shown to {', '.join(map(words.name, reveal.seats))}: {shown}"
        case "fault":
            yield "fault", f"Fault: {why}{_expected_and_seen(entry, words)}"
        case "refusal":
            yield "refusal", refusal_line(entry, words)
        case "host":
            yield "host", why
        case "end" if entry.verb == "abandoned":
            yield "end", "The game was abandoned."


def refusal_line(entry: Entry, words: Wording) -> str:
    who = "The host" if entry.seat == HOST else words.name(entry.seat)
    attempt = " ".join((entry.verb, *entry.args))
    return f"{who} was refused '{attempt}': {words.say(entry.text) if entry.text else entry.reason}"


def _expected_and_seen(entry: Entry, words: Wording) -> str:
    if not (entry.verb and entry.args):
        return ""
    expected, seen = (words.name(place, "in") if place else "off the board" for place in entry.args)
    return f" Expected {words.name(entry.verb, 'the')} {expected}; seen {seen}."
