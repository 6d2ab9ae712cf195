"""Oops: with real dice, setting off a Shuffle or Grand Escape that the last roller overlooked."""

from msgspec.structs import replace

from controller.games.finders_creepers import flow, monsters
from controller.games.finders_creepers.state import (
    ACTIONS_A_TURN,
    DISCARD,
    GATE,
    HAUNTED,
    SIDE,
    TRAY_SIZE,
    RollEffects,
    haunted_rooms,
    minus,
    plus,
    tray_of,
)
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused


def call(builder: StepBuilder, seat: str, icon: str) -> None:
    builder.require_turn(seat)
    if icon not in builder.state.oops_faces or builder.state.actions < ACTIONS_A_TURN:
        raise Refused("no-oops")
    builder.change(phase="oops", oops=icon)
    builder.announce("note", f"oops.{icon}", seat)


def agree(builder: StepBuilder, seat: str) -> None:
    _require_previous_player(builder, seat)
    builder.announce("note", "agree", seat)
    if builder.state.oops == "grand-escape" and builder.state.roll_effects:
        _undo_roll(builder, seat, builder.state.roll_effects)
    builder.change(icons=(builder.state.oops,), oops_faces=(), roll_effects=None)
    flow.continue_play(builder)


def deny(builder: StepBuilder, seat: str) -> None:
    _require_previous_player(builder, seat)
    builder.announce("note", "deny", seat)
    builder.change(phase="actions", oops=None)


def _require_previous_player(builder: StepBuilder, seat: str) -> None:
    builder.require_phase("oops")
    builder.require_seat(seat, builder.ruleset.after(builder.state.turn, -1))


def _undo_roll(builder: StepBuilder, roller: str, effects: RollEffects) -> None:
    """Put back what the roll did, since a Grand Escape cancels every face that was entered.

    The host may have corrected the position since, so each piece goes back only if it still can.
    """
    builder.change(roll=tuple(replace(die, cancelled=True) for die in builder.state.roll))
    for chip in effects.chips:
        if held := getattr(builder.hunter(roller), chip):
            builder.change_hunter(roller, **{chip: held - 1})
            builder.announce("remind", f"undo-chip.{chip}", roller)
    for tile in effects.discarded:
        tray = builder.hunter(roller).tray
        if tile in builder.state.discard and len(tray) < TRAY_SIZE:
            builder.change(discard=minus(builder.state.discard, tile))
            builder.change_hunter(roller, tray=plus(tray, tile))
            places = (DISCARD, tray_of(roller))
            builder.announce("take", "undo-discard", roller, places, (tile,), tile=tile)
    for room in effects.haunted:
        if room in haunted_rooms(builder.state):
            flow.remove_haunt(builder, room)
            builder.change(side=builder.state.side + 1)
            if builder.hunter(roller).at == GATE:
                builder.change_hunter(roller, at=room)
            builder.announce("move", "undo-haunting", roller, (room, SIDE), (HAUNTED,), room=room)
    if effects.shuffled_from:
        monsters.undo_shuffle(builder, effects.shuffled_from)
