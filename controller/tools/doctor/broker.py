"""Checks that the MQTT broker lets the table in, and carries its messages."""

import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from controller.rules.errors import BadInput
from controller.server.mqtt.address import BrokerAddress, accounts
from controller.server.mqtt.packets import random_id
from controller.server.mqtt.topics import Topics
from controller.server.settings import ServerSettings
from controller.tools.doctor.findings import Finding, failed, from_message, ok

PATIENCE_SECONDS = 10.0
ECHO_SECONDS = 5.0


def check_broker(settings: ServerSettings) -> Iterator[Finding]:
    if settings.broker is None:
        yield ok("broker", "The daemon runs one of its own.")
        return
    try:
        own, for_phones = accounts(settings.broker)
    except BadInput as error:
        yield from_message("broker", error)
        return
    # No seat has this name, so a message here disturbs no phone.
    topic = Topics(settings.table).command("doctor")
    yield _round_trip(own, for_phones, topic)


def _round_trip(own: BrokerAddress, for_phones: BrokerAddress, topic: str) -> Finding:
    """Sends a message the way that a phone's command goes."""
    table, phone = _TestClient(own), _TestClient(for_phones)
    try:
        for visitor in (table, phone):
            if refusal := visitor.sign_in():
                fix = "Check that user and its password file, under [phones.broker]."
                return failed("broker", f"{own} refuses {visitor.user}: {refusal}.", fix)
        table.subscribe(topic)
        began = time.monotonic()
        phone.client.publish(topic, b"?")
        if table.wait(lambda: table.has_mail, ECHO_SECONDS):
            took = 1000 * (time.monotonic() - began)
            return ok("broker", f"{own} carried a message in {took:.0f} ms.")
        fix = f"In its ACL, let {phone.user} write and {table.user} read the seats' commands."
        return failed("broker", f"{own} does not pass on messages to {topic}.", fix)
    except ssl.SSLError as error:
        fix = "Name its certificate authority in `ca_file`, or use mqtt:// if it has no TLS."
        return failed("broker", f"TLS with {own} fails: {error.reason}.", fix)
    except OSError as error:
        fix = "Start it, or correct `url` under [phones.broker]."
        return failed("broker", f"{own} cannot be reached: {error.strerror or error}.", fix)
    finally:
        table.leave()
        phone.leave()


class _TestClient:
    def __init__(self, address: BrokerAddress) -> None:
        self.user = f"the user {address.user}" if address.user else "an anonymous client"
        self.has_mail = False
        self.client = Client(CallbackAPIVersion.VERSION2, random_id())
        self.client.connect_timeout = PATIENCE_SECONDS
        if address.user:
            self.client.username_pw_set(address.user, address.password or None)
        if address.tls:
            self.client.tls_set_context(address.tls)
        self.client.on_message = lambda *_: setattr(self, "has_mail", True)
        self._address = address

    def sign_in(self) -> str | None:
        """The broker's reason, if it refuses."""
        answers: list[ReasonCode] = []
        self.client.on_connect = lambda _, __, ___, code, ____: answers.append(code)
        self.client.connect(self._address.host, self._address.port)
        if not self.wait(lambda: bool(answers)):
            raise ConnectionError("what is there does not speak MQTT")
        return str(answers[0]) if answers[0].is_failure else None

    def subscribe(self, topic: str) -> None:
        answers: list[object] = []
        self.client.on_subscribe = lambda *answer: answers.append(answer)
        self.client.subscribe(topic)
        self.wait(lambda: bool(answers))

    def wait(self, done: Callable[[], bool], seconds: float = PATIENCE_SECONDS) -> bool:
        limit = time.monotonic() + seconds
        while not done() and time.monotonic() < limit and not self.client.loop(0.05):
            pass
        return done()

    def leave(self) -> None:
        with suppress(OSError):
            self.client.disconnect()
