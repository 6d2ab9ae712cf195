"""Logs bridges and readers as they fail and come back."""

from collections.abc import Iterable

from structlog import get_logger

from controller.outputs.log.flapping import FlapLimiter
from controller.outputs.output import Update
from controller.table.timing import earliest
from controller.texts import Wording
from firmware_bridge import image
from firmware_bridge.events import Event, Offline, Online, Press, ReaderFault, Report, Resync
from firmware_bridge.session import HELLO_SECONDS, HELLO_TRIES

BRIDGE_SECONDS = HELLO_TRIES * HELLO_SECONDS + 1
"""A little longer than it takes to find that a silent bridge is out."""

log = get_logger()


class HardwareLog:
    """A bridge that is out gets one line, and its readers get none.

    A bridge's readers fall silent before the bridge is known to be out, and wake after it is back.
    So when all of a bridge's readers are dead, their lines wait for `BRIDGE_SECONDS`, and are
    written only if the bridge has been connected for that long and they are still dead.
    """

    def __init__(self) -> None:
        self._flapping = FlapLimiter()
        self._offline: set[str] = set()
        self._errors: dict[str, str] = {}
        self._logged_dead: set[str] = set()
        self._due: dict[str, float | None] = {}
        """When each other dead place gets its line. None while its bridge is out."""

    def wake_at(self) -> float | None:
        return earliest(self._flapping.wake_at(), *self._due.values())

    def log_events(self, events: Iterable[Event], now: float) -> None:
        self._flapping.summarise(now)
        for event in events:
            match event:
                case Online(bridge, serial, firmware):
                    self._offline.discard(bridge)
                    if self._flapping.allows(f"The bridge {bridge}", True, now):
                        fields = {"bridge": bridge, "serial": serial, "firmware": firmware}
                        log.info(f"The bridge {bridge} is connected", **fields)
                        _advise_flashing(bridge, firmware)
                case Offline(bridge, reason):
                    self._offline.add(bridge)
                    if self._flapping.allows(f"The bridge {bridge}", False, now):
                        log.warning(f"The bridge {bridge} is out. {reason}", bridge=bridge)
                case Resync(bridge, reason):
                    log.debug(f"The link starts afresh: {reason}", bridge=bridge)
                case ReaderFault(antenna, error):
                    # A dead reader repeats its error, so only a new one is worth a line.
                    write = log.debug if self._errors.get(antenna) == error else log.info
                    self._errors[antenna] = error
                    write(f"The reader {antenna} reports a fault: {error}", antenna=antenna)
                case Press(bridge, button):
                    log.debug(f"The button {button} is pressed", bridge=bridge)
                case Report(antenna, uids):
                    tags = "unknown" if uids is None else " ".join(sorted(uids)) or "none"
                    log.debug("A reader reports", antenna=antenna, tags=tags)

    def log_readers(self, update: Update, words: Wording, now: float) -> None:
        dead = set(update.view.dead)
        for place in sorted(self._logged_dead - dead):
            self._logged_dead.remove(place)
            self._log_reader(place, update, words, now)
        waiting, self._due = self._due, {}
        for place in sorted(dead - self._logged_dead):
            bridge, neighbours = _bridge_of(place, update)
            if bridge in self._offline:
                self._due[place] = None
                continue
            may_be_the_bridge = place in waiting or (neighbours <= dead - update.deaf)
            due = waiting.get(place) or now + (BRIDGE_SECONDS if may_be_the_bridge else 0)
            if due > now:
                self._due[place] = due
            else:
                self._logged_dead.add(place)
                self._log_reader(place, update, words, now)

    def _log_reader(self, place: str, update: Update, words: Wording, now: float) -> None:
        reader = f"The reader of {words.name(place, 'the')}"
        fields = {"place": place, "antenna": " ".join(update.wiring.antennas_at(place)) or None}
        works = place not in update.view.dead
        if not self._flapping.allows(reader, works, now):
            return
        if works:
            log.info(f"{reader} is back", **fields)
        elif place in update.deaf:
            log.warning(
                f"{reader} lost all its tags at once, and seems deaf. Play goes on without it until"
                " it reads a tag. If the pieces are still there, run `hauntable doctor`",
                **fields,
            )
        else:
            log.warning(f"{reader} does not answer. Run `hauntable doctor`", **fields)


def _bridge_of(place: str, update: Update) -> tuple[str | None, set[str]]:
    """The bridge that reads a place, and all the places that it reads."""
    for spec in update.bridges:
        antennas = spec.antenna_names().values()
        places = {each for antenna, each in update.wiring.places().items() if antenna in antennas}
        if place in places:
            return spec.name, places
    return None, set()


def _advise_flashing(bridge: str, firmware: str) -> None:
    if not image.is_current(firmware):
        log.warning(
            f"The bridge {bridge} has firmware {firmware}, and this Hauntable comes with "
            f"{image.version()}. Play can go on. To update it, stop Hauntable and run "
            "`hauntable flash`.",
            bridge=bridge,
        )
