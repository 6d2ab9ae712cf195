"""Cuts a game into the pictures that the recap shows, one for each thing that happened."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from controller.rules.catalogue import cue_styles
from controller.rules.game import Game
from controller.rules.hindsight import Hindsight, Moment, Remark, Secret
from controller.rules.play import TABLE, Action, Event
from controller.table import replay
from controller.table.journal_types import Entry

UNTOLD = frozenset({"turn", "remind", "note", "fault"})
"""Cues that only helped the table along."""
HIGHLIGHTS = frozenset({"catch", "miss", "win"})
"""The shared cues that the recap lingers on. A game declares its own."""


class RecapFrame(Struct, frozen=True, omit_defaults=True):
    """`play` holds the fields of the game's public view that differ from the frame before.

    `secrets` are left out while they stay the same. `turn` is empty in the opening frame.
    """

    turn: str
    turn_number: int
    play: dict[str, Any]
    secrets: Sequence[Secret] | None = None
    events: tuple[Event, ...] = ()
    remarks: tuple[Remark, ...] = ()
    highlight: bool = False


def moments_of(game: Game[Any], state: Any, entries: Sequence[Entry]) -> list[Moment[Any]]:
    """What stands of a game, from the end of its set-up."""
    moments: list[Moment[Any]] = []
    for entry, step in replay.replay(game, state, replay.standing(entries)):
        if not moments and (pending := game.pending(state)).turn_number and not pending.dealing:
            moments.append(Moment(state, Action(TABLE, "begin"), state))
        if moments:
            moments.append(Moment(state, replay.action_of(entry), *step))
        state = step.state
    return moments


def frames_of(game: Game[Any], moments: Sequence[Moment[Any]], told: Hindsight) -> list[RecapFrame]:
    styles = cue_styles(game.setup.game)
    highlights = HIGHLIGHTS | {cue for cue, style in styles.items() if style.highlight}
    frames = []
    shown: dict[str, Any] = {}
    hidden: Sequence[Secret] = ()
    for index, events in _cuts(game, moments, told):
        pending = game.pending(moments[index].before)
        play = asdict(game.view(moments[index].after, TABLE))
        secrets, remarks = told.secrets.get(index, ()), tuple(told.remarks.get(index, ()))
        frame = RecapFrame(
            turn=pending.turn if index else TABLE,
            turn_number=pending.turn_number,
            play={key: value for key, value in play.items() if shown.get(key, ...) != value},
            secrets=None if secrets == hidden else secrets,
            events=events,
            remarks=remarks,
            highlight=index in (0, len(moments) - 1)
            or any(event.cue in highlights for event in events)
            or any(remark.highlight for remark in remarks),
        )
        frames.append(frame)
        shown, hidden = play, secrets
    return frames


def _cuts(
    game: Game[Any], moments: Sequence[Moment[Any]], told: Hindsight
) -> Iterator[tuple[int, tuple[Event, ...]]]:
    """The moments that get a frame, with their events. A roll goes with what it led to."""
    events: tuple[Event, ...] = ()
    for index, moment in enumerate(moments):
        events += tuple(event for event in moment.events if event.cue not in UNTOLD)
        is_an_end = index in (0, len(moments) - 1)
        if is_an_end or told.remarks.get(index) or any(event.cue != "dice" for event in events):
            yield index, events
            events = ()
        elif events and game.pending(moment.before).turn != game.pending(moment.after).turn:
            events = ()
