"""The end of a turn: the roll, cancelling dice with Holy Objects, and discarding."""

from controller.games.finders_creepers import flow
from controller.games.finders_creepers.state import (
    BLANK,
    CHIPS,
    DISCARD,
    HOLY,
    Die,
    Hunter,
    Pile,
    RollEffects,
    State,
    minus,
    plus,
    showing,
    tray_of,
)
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused

OOPS_FACES = ("shuffle", "grand-escape")
PREFERENCES = {
    ("chips", "ask"): ("skips_chips", False),
    ("chips", "skip"): ("skips_chips", True),
    ("time", "limit"): ("unhurried", False),
    ("time", "no-limit"): ("unhurried", True),
}


def end_turn(builder: StepBuilder, seat: str) -> None:
    builder.require_turn(seat)
    builder.announce("note", "end-turn", seat)
    flow.scare_hunters(builder)
    builder.change(phase="roll", roll=(), finder=None, roll_effects=None, turning_over=False)


def roll(builder: StepBuilder, _table: str, *faces: str) -> None:
    """The table's own roll."""
    builder.require_phase("roll")
    if builder.state.roll or len(faces) != len(builder.ruleset.dice):
        raise Refused("malformed")
    _record_faces(builder, faces)


def face(builder: StepBuilder, seat: str, shown: str) -> None:
    """What the next real die shows."""
    builder.require_phase("roll")
    builder.require_seat(seat, builder.state.turn)
    if not builder.ruleset.rules["real-dice"]:
        raise Refused("not-now")
    _record_faces(builder, (*(die.face for die in builder.state.roll), shown))


def undecided(state: State) -> list[Hunter]:
    """The holders of a Holy Object that the roll still waits for."""
    icons = showing(state)
    if not icons:
        return []
    only_chips = set(icons).issubset(CHIPS)
    return [
        hunter
        for hunter in state.hunters
        if HOLY in hunter.tray
        and hunter.seat not in state.passed
        and not (only_chips and hunter.skips_chips)
    ]


def cancel(builder: StepBuilder, seat: str, icon: str) -> None:
    hunter = _require_holy(builder, seat)
    if icon not in showing(builder.state):
        raise Refused("not-showing", face=icon)
    dice = list(builder.state.roll)
    dice[dice.index(Die(icon))] = Die(icon, cancelled=True)
    builder.change_hunter(seat, tray=minus(hunter.tray, HOLY))
    builder.change(roll=tuple(dice), discard=plus(builder.state.discard, HOLY))
    builder.announce("cancel", f"cancel.{icon}", seat, (tray_of(seat), DISCARD), (icon,))
    _await_holders(builder)


def pass_(builder: StepBuilder, seat: str) -> None:
    _require_holy(builder, seat)
    if seat in builder.state.passed:
        raise Refused("no-change")
    builder.change(passed=plus(builder.state.passed, seat))
    builder.announce("note", "pass", seat)
    _await_holders(builder)


def time_up(builder: StepBuilder) -> None:
    builder.announce("note", "time-up")
    _resolve(builder)


def prefer(builder: StepBuilder, seat: str, topic: str, choice: str) -> None:
    if (topic, choice) not in PREFERENCES:
        raise Refused("malformed")
    field, value = PREFERENCES[topic, choice]
    if getattr(builder.hunter(seat), field) == value:
        raise Refused("no-change")
    builder.change_hunter(seat, **{field: value})
    if builder.state.phase == "cancel":
        _await_holders(builder)


def discard(builder: StepBuilder, seat: str, tile: str) -> None:
    builder.require_seat(seat, builder.state.turn)
    builder.require_phase("discard")
    tray = builder.hunter(seat).tray
    if tile not in tray:
        raise Refused("not-here", "tray", tile=tile)
    builder.change_hunter(seat, tray=minus(tray, tile))
    builder.change(discard=plus(builder.state.discard, tile))
    flow.record_effect(builder, "discarded", tile)
    builder.announce("take", "discard", seat, (tray_of(seat), DISCARD), (tile,), tile=tile)
    flow.continue_play(builder)


def _require_holy(builder: StepBuilder, seat: str) -> Hunter:
    hunter = builder.hunter(seat)
    if HOLY not in hunter.tray:
        raise Refused("no-holy")
    builder.require_phase("cancel")
    return hunter


def _record_faces(builder: StepBuilder, faces: Pile) -> None:
    """Record the faces so far. Once all dice are in, holders of a Holy Object may cancel one."""
    for shown, die in zip(faces, builder.ruleset.dice.values(), strict=False):
        if shown not in die:
            raise Refused("no-such-face", face=shown)
    builder.change(roll=tuple(map(Die, faces)))
    if len(faces) < len(builder.ruleset.dice):
        return
    icons = tuple([f"face-{each}" for each in faces if each != BLANK])
    builder.announce(
        "dice", "roll" if icons else "roll-blank", builder.state.turn, (), faces, faces=icons
    )
    if builder.ruleset.rules["real-dice"]:
        builder.change(oops_faces=tuple(icon for icon in OOPS_FACES if icon not in faces))
        # Revision 1: Oops put nothing back, so there is nothing to keep.
        if "grand-escape" not in faces and not builder.ruleset.is_revision_1:
            builder.change(roll_effects=RollEffects())
    _await_holders(builder)


def _await_holders(builder: StepBuilder) -> None:
    if undecided(builder.state):
        builder.change(phase="cancel")
    else:
        _resolve(builder)


def _resolve(builder: StepBuilder) -> None:
    builder.change(icons=showing(builder.state), passed=())
    flow.continue_play(builder)
