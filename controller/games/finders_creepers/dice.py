"""The monsters' part of a turn: the roll, cancelling, the choices that the dice bring, and Oops."""

from controller.games.finders_creepers import flow
from controller.games.finders_creepers.state import (
    ACTIONS_A_TURN,
    BLANK,
    CHIPS,
    DISCARD,
    HOLY,
    Die,
    Hunter,
    Pile,
    State,
    minus,
    plus,
    showing,
    tray_of,
)
from controller.games.finders_creepers.step_builder import StepBuilder
from controller.rules.errors import Refused

MISSABLE = ("shuffle", "grand-escape")
PREFERENCES = {
    ("chips", "ask"): ("skips_chips", False),
    ("chips", "skip"): ("skips_chips", True),
    ("time", "limit"): ("unhurried", False),
    ("time", "no-limit"): ("unhurried", True),
}


def end_turn(builder: StepBuilder, seat: str) -> None:
    builder.need_turn(seat)
    builder.tell("note", "end-turn", seat)
    flow.scare_hunters(builder)
    builder.change(phase="roll", roll=(), finder=None)


def roll(builder: StepBuilder, _table: str, *faces: str) -> None:
    """The table's own roll."""
    builder.need_phase("roll")
    if builder.state.roll or len(faces) != len(builder.ruleset.dice):
        raise Refused("malformed")
    _land(builder, faces)


def face(builder: StepBuilder, seat: str, shown: str) -> None:
    """What the next real die shows."""
    builder.need_phase("roll")
    builder.need_seat(seat, builder.state.turn)
    if not builder.ruleset.rules["real-dice"]:
        raise Refused("not-now")
    _land(builder, (*(die.face for die in builder.state.roll), shown))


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
    hunter = _need_holy(builder, seat)
    if icon not in showing(builder.state):
        raise Refused("not-showing", face=icon)
    dice = list(builder.state.roll)
    dice[dice.index(Die(icon))] = Die(icon, cancelled=True)
    builder.change_hunter(seat, tray=minus(hunter.tray, HOLY))
    builder.change(roll=tuple(dice), discard=plus(builder.state.discard, HOLY))
    builder.tell("cancel", f"cancel.{icon}", seat, (tray_of(seat), DISCARD), (icon,))
    _await_holders(builder)


def pass_(builder: StepBuilder, seat: str) -> None:
    _need_holy(builder, seat)
    if seat in builder.state.passed:
        raise Refused("no-change")
    builder.change(passed=plus(builder.state.passed, seat))
    builder.tell("note", "pass", seat)
    _await_holders(builder)


def time_up(builder: StepBuilder) -> None:
    builder.tell("note", "time-up")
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
    builder.need_seat(seat, builder.state.turn)
    builder.need_phase("discard")
    tray = builder.hunter(seat).tray
    if tile not in tray:
        raise Refused("not-here", "tray", tile=tile)
    builder.change_hunter(seat, tray=minus(tray, tile))
    builder.change(discard=plus(builder.state.discard, tile))
    builder.tell("take", "discard", seat, (tray_of(seat), DISCARD), (tile,), tile=tile)
    flow.carry_on(builder)


def oops(builder: StepBuilder, seat: str, icon: str) -> None:
    builder.need_turn(seat)
    if icon not in builder.state.missable or builder.state.actions < ACTIONS_A_TURN:
        raise Refused("no-oops")
    builder.change(phase="oops", oops=icon)
    builder.tell("note", f"oops.{icon}", seat)


def agree(builder: StepBuilder, seat: str) -> None:
    _need_previous(builder, seat)
    builder.tell("note", "agree", seat)
    builder.change(icons=(builder.state.oops,), missable=())
    flow.carry_on(builder)


def deny(builder: StepBuilder, seat: str) -> None:
    _need_previous(builder, seat)
    builder.tell("note", "deny", seat)
    builder.change(phase="actions", oops=None)


def _need_previous(builder: StepBuilder, seat: str) -> None:
    builder.need_phase("oops")
    builder.need_seat(seat, builder.ruleset.after(builder.state.turn, -1))


def _need_holy(builder: StepBuilder, seat: str) -> Hunter:
    hunter = builder.hunter(seat)
    if HOLY not in hunter.tray:
        raise Refused("no-holy")
    builder.need_phase("cancel")
    return hunter


def _land(builder: StepBuilder, faces: Pile) -> None:
    """Record the dice so far. Once all have landed, the holders have their say."""
    for shown, die in zip(faces, builder.ruleset.dice.values(), strict=False):
        if shown not in die:
            raise Refused("no-such-face", face=shown)
    builder.change(roll=tuple(map(Die, faces)))
    if len(faces) < len(builder.ruleset.dice):
        return
    icons = tuple([f"face-{each}" for each in faces if each != BLANK])
    builder.tell(
        "dice", "roll" if icons else "roll-blank", builder.state.turn, (), faces, faces=icons
    )
    if builder.ruleset.rules["real-dice"]:
        builder.change(missable=tuple(icon for icon in MISSABLE if icon not in faces))
    _await_holders(builder)


def _await_holders(builder: StepBuilder) -> None:
    if undecided(builder.state):
        builder.change(phase="cancel")
    else:
        _resolve(builder)


def _resolve(builder: StepBuilder) -> None:
    builder.change(icons=showing(builder.state), passed=())
    flow.carry_on(builder)
