"""Tells the log what the station did. Above debug it uses only what a bystander could see."""

from typing import Any

from structlog import get_logger

from controller.config.hardware_map import HardwareMap
from controller.outputs.log.flapping import FlapLimiter
from controller.pipeline.pipeline import PipelineResult
from controller.referee.guidance import Guidance
from controller.rules.pieces import Board
from controller.storage.transcript import refusal_line
from controller.table.journal_types import Entry
from controller.table.views import Notice, PublicView
from controller.texts import Wording
from firmware_bridge.events import Event, Offline, Online, Press, Report, Resync

log = get_logger()


def wording_of(view: PublicView, board: Board, language: str) -> Wording:
    names = {player.seat: player.name for player in view.players if player.name}
    return Wording(view.game, language, {**board.names, **names})


class EventLogger:
    def __init__(self, language: str) -> None:
        self.flapping = FlapLimiter()
        self._language = language
        self._guidance = Guidance()
        self._held = False
        self._dead: set[str] = set()

    def tell(
        self,
        outcome: PipelineResult,
        view: PublicView,
        board: Board,
        hardware_map: HardwareMap,
        now: float,
    ) -> None:
        """`view` is the latest, new or not."""
        self.flapping.summarise(now)
        for news in outcome.events:
            self._tell_of_bridge(news, now)
        if outcome.output.trouble:
            log.error(outcome.output.trouble)
        if not (outcome.view or outcome.snapshot):
            return
        words = wording_of(view, board, self._language)
        game = log.bind(game=view.game_number or None, turn=view.turn_number or None)
        if outcome.snapshot:
            self._tell_of_readers(
                set(hardware_map.observation(outcome.snapshot).dead), words, hardware_map, now
            )
        for notice in outcome.output.notices:
            _tell_of_notice(game, notice, words)
        for entry in outcome.output.entries:
            _tell_of_entry(game, entry, words)
        self._tell_of_guidance(game, view, words)
        self._tell_of_hold(game, view, words)

    def _tell_of_bridge(self, event: Event, now: float) -> None:
        match event:
            case Online(bridge, serial, firmware):
                if self.flapping.may_tell(f"The bridge {bridge}", True, now):
                    fields = {"bridge": bridge, "serial": serial, "firmware": firmware}
                    log.info(f"The bridge {bridge} is connected", **fields)
            case Offline(bridge, reason):
                if self.flapping.may_tell(f"The bridge {bridge}", False, now):
                    log.warning(f"The bridge {bridge} is out. {reason}", bridge=bridge)
            case Resync(bridge, reason):
                log.debug(f"The link starts afresh: {reason}", bridge=bridge)
            case Press(bridge, button):
                log.debug(f"The button {button} is pressed", bridge=bridge)
            case Report(antenna, uids):
                tags = "unknown" if uids is None else " ".join(sorted(uids)) or "none"
                log.debug("A reader reports", antenna=antenna, tags=tags)

    def _tell_of_readers(
        self, dead: set[str], words: Wording, hardware_map: HardwareMap, now: float
    ) -> None:
        for place in sorted(dead ^ self._dead):
            reader = f"The reader of {words.name(place, 'the')}"
            fields = {"place": place, "antenna": hardware_map.wiring.antennas.get(place)}
            if not self.flapping.may_tell(reader, place not in dead, now):
                continue
            if place in dead:
                log.warning(f"{reader} does not answer. Run `hauntable doctor`", **fields)
            else:
                log.info(f"{reader} is back", **fields)
        self._dead = dead

    def _tell_of_guidance(self, game: Any, view: PublicView, words: Wording) -> None:
        before, guidance = self._guidance, view.guidance
        self._guidance = guidance
        if (guidance.text, guidance.why) == (before.text, before.why):
            return
        if before.state == "fault" and guidance.state != "fault":
            game.info("The fault is mended", reason=before.reason)
        said = " ".join(words.say(text) for text in (guidance.why, guidance.text) if text)
        if guidance.state == "fault":
            game.warning(
                f"Fault: {said}",
                seat=view.turn,
                place=guidance.source or guidance.target,
                reason=guidance.reason,
                piece=guidance.piece,
                expected=guidance.target or "box",
                seen=guidance.source or "nowhere",
            )
        elif said:
            write = game.debug if guidance.state == "waiting" else game.info
            write(said, seat=guidance.seat, place=guidance.target, table=guidance.state)

    def _tell_of_hold(self, game: Any, view: PublicView, words: Wording) -> None:
        if view.hold and not self._held:
            game.warning(words.say(view.hold))
        elif self._held and not view.hold:
            game.info("Play goes on")
        self._held = view.hold is not None


def _tell_of_notice(game: Any, notice: Notice, words: Wording) -> None:
    event = notice.event
    # A fault gets a fuller line from the guidance, and a button's refusal from its entry.
    if event.cue == "fault":
        return
    if event.cue != "turn":
        game = game.bind(turn=notice.turn_number or None)
    game.info(
        words.say(event.text), seat=event.seat, place="".join(event.places[-1:]), cue=event.cue
    )


def _tell_of_entry(game: Any, entry: Entry, words: Wording) -> None:
    fields = {"turn": entry.turn_number or None, "seat": entry.seat}
    if entry.kind == "refusal":
        game.info(refusal_line(entry, words), reason=entry.reason, **fields)
    elif entry.kind == "action":
        game.debug(f"Journalled: {entry.verb} {' '.join(entry.args)}", by=entry.by, **fields)
