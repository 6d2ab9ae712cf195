"""Notifications for a locked phone. They are made from the public view alone."""

import logging
import queue
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
import structlog

from controller.rules.catalogue import cue_styles
from controller.rules.errors import BadInput, Refused
from controller.rules.words import Text, say
from controller.storage import versioned
from controller.storage.files import write_atomically
from controller.storage.versioned import Document, Format
from controller.table.views import Notice, PublicView
from controller.texts import LANGUAGES, Wording

log = structlog.get_logger()

FORMAT = Format[Document](1)
QUEUE_LIMIT = 8
"""How many notifications may wait for one server. Later ones are dropped."""


class _Subscription(msgspec.Struct, frozen=True):
    label: str
    language: str


class _AlertsFile(msgspec.Struct):
    format: int
    choices: dict[str, _Subscription]


class Alerts:
    """Which players want notifications, and on which server.

    A choice is stored under the seat's token, so it ends when the seat changes hands.
    """

    def __init__(self, urls: Mapping[str, str], data_dir: Path) -> None:
        self._notifiers = {label: _Notifier(label, url) for label, url in urls.items()}
        self._path = data_dir / "alerts.json"
        self._choices = self._load()
        self._before: PublicView | None = None

    def label(self, token: str) -> str | None:
        choice = self._choices.get(token)
        return choice.label if choice else None

    def choose(self, token: str, args: Sequence[str], seated: Collection[str]) -> None:
        """Opt in with a label and a language, or out with neither."""
        known = len(args) == 2 and args[0] in self._notifiers and args[1] in LANGUAGES
        if not token or (args and not known):
            raise Refused("no-such-alert")
        self._choices = {t: c for t, c in self._choices.items() if t in seated and t != token}
        if args:
            self._choices[token] = _Subscription(*args)
        stored = _AlertsFile(FORMAT.current, self._choices)
        try:
            write_atomically(self._path, msgspec.json.encode(stored))
        except OSError as error:
            log.warning(f"Cannot write {self._path}: {error.strerror}. A restart will forget it.")

    def watch(self, view: PublicView, notices: Sequence[Notice], present: Collection[str]) -> None:
        before, self._before = self._before or view, view
        names = {player.seat: player.name for player in view.players if player.name}
        due: dict[tuple[str, str], None] = {}
        for player in view.players:
            if (choice := self._choices.get(player.token)) and player.seat not in present:
                wording = Wording(view.game, choice.language, names)
                for text in alerts_for(player.seat, before, view, notices):
                    due[choice.label, wording.say(text)] = None
        for label, sentence in due:
            self._notifiers[label].send(sentence)

    def close(self) -> None:
        for notifier in self._notifiers.values():
            notifier.close()

    def _load(self) -> dict[str, _Subscription]:
        try:
            stored = versioned.load_json(
                self._path.read_bytes(), FORMAT, _AlertsFile, self._path.name
            )
        except FileNotFoundError:
            return {}
        except (OSError, BadInput):
            log.warning(f"Cannot read {self._path}. Players must ask for notifications again.")
            return {}
        return {
            token: choice
            for token, choice in stored.choices.items()
            if choice.label in self._notifiers and choice.language in LANGUAGES
        }


def alerts_for(
    seat: str, before: PublicView, view: PublicView, notices: Sequence[Notice]
) -> Iterator[Text]:
    for_everyone = {"win", *(cue for cue, style in cue_styles(view.game).items() if style.notify)}
    yield from (notice.event.text for notice in notices if notice.event.cue in for_everyone)
    if view.stage != "playing":
        return
    is_mine = view.turn == seat
    earlier_turn = (before.stage, before.turn, before.turn_number)
    if is_mine and earlier_turn != ("playing", seat, view.turn_number):
        yield say("alert.turn", seat=seat)
    # A player can take their own turn with pieces and buttons alone, so then only a timed offer or
    # a choice is worth a notification.
    elif not is_mine or view.countdown or view.guidance.state == "asking":
        earlier = {asked.kind for asked in before.asked if asked.seat == seat}
        yield from (a.text for a in view.asked if a.seat == seat and a.kind not in earlier)


class _Notifier:
    """Sends to one server from a thread of its own, so that a slow one holds nothing else up."""

    def __init__(self, label: str, url: str) -> None:
        self._label = label
        self._url = url
        self._waiting: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._deliver, name="alerts", daemon=True)

    def send(self, sentence: str) -> None:
        if self._thread.ident is None:
            self._thread.start()
        if self._waiting.qsize() < QUEUE_LIMIT:
            self._waiting.put(sentence)

    def close(self) -> None:
        self._waiting.put(None)

    def _deliver(self) -> None:
        import apprise

        # Both log URLs, and a notification URL is a credential.
        for name in ("apprise", "urllib3"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        server = apprise.Apprise()
        if not server.add(self._url):
            log.error(
                f"Apprise does not know the URL for '{self._label}'. Correct it under notify."
            )
            return
        while (sentence := self._waiting.get()) is not None:
            if not server.notify(sentence, "Hauntable", body_format=apprise.NotifyFormat.TEXT):
                log.warning(f"Could not notify '{self._label}'. Check its URL and its server.")
