"""The pages' client, alone in a browser, on a network that loses, repeats and forges."""

import subprocess
from pathlib import Path

import pytest

from controller.server.mqtt.packets import PUBLISH
from tests.browser.house import NAME, PATIENCE_MS
from tests.daemons import RunningDaemon

WEB = Path(__file__).parents[2] / "controller" / "web"
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
MY_NAME = "state.view?.players.find((player) => player.seat == 'casey')?.name"


class Wire:
    """Stands in one phone's `/mqtt`. `views` are the sealed packets that have come down it.

    Those in `forged` are slipped in before each of them.
    """

    def __init__(self):
        self.views = []
        self.forged = []
        self.losing = False
        self.dead = set()
        self.socket = None

    def join(self, socket):
        self.socket, server = socket, socket.connect_to_server()

        def down(data):
            if data[0] >> 4 == PUBLISH:
                self.views.append(data)
                for packet in self.forged:
                    socket.send(packet)
            if not self.losing and socket not in self.dead:
                socket.send(data)

        server.on_message(down)


class Phone:
    def __init__(self, context, url, script):
        self.wire = Wire()
        self.page = context.new_page()
        self.page.route(
            "**/phone.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
        )
        self.page.route_web_socket("**/mqtt", self.wire.join)
        self.page.goto(url)
        self.start()

    def start(self):
        self.page.evaluate("void (window.client = new net.Client())")
        self.until("state.online")

    def run(self, script):
        return self.page.evaluate(script)

    def until(self, condition):
        self.page.evaluate(
            f"""new Promise((resolve, reject) => {{
                const check = (state) => ({condition}) && resolve();
                client.subscribe(check);
                check(client.state);
                setTimeout(() => reject(new Error("Gave up waiting")), {PATIENCE_MS});
            }})"""
        )

    @property
    def name(self):
        return self.run(f"(({{ state }}) => {MY_NAME})(client)")

    @property
    def heard(self):
        """How many commands the table has heard from Casey."""
        return int(self.run("client.state.seats.casey.prompt").partition("/")[0])


@pytest.fixture(scope="module")
def script():
    [esbuild] = WEB.glob("node_modules/@esbuild/*/bin/esbuild")
    command = [esbuild, WEB / "src/net/index.ts", "--bundle", "--minify", "--global-name=net"]
    return subprocess.check_output(command, text=True) + "window.net = net;"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with RunningDaemon(tmp_path_factory.mktemp("connection") / "data", "--sim") as running:
        yield running


@pytest.fixture(scope="module")
def open_phone(chromium, daemon, script):
    def open_(key=""):
        url = daemon.url.replace("127.0.0.1", NAME)
        return Phone(chromium.new_context(), f"{url}/{key}", script)

    return open_


@pytest.fixture(scope="module")
def host(open_phone, daemon):
    phone = open_phone("#" + daemon.host_link.partition("#")[2])
    phone.until("state.host")
    return phone


@pytest.fixture(scope="module")
def casey(open_phone):
    """One phone for all the tests, since a page takes longer to open than any of them to run."""
    phone = open_phone()
    phone.run("client.join('casey', 'Ann')")
    phone.until("state.seats.casey")
    return phone


def test_the_hosts_key_leaves_the_address_and_outlasts_a_reload(host):
    assert "#" not in host.page.url
    host.page.reload()
    host.start()
    host.until("state.host")


def test_a_double_tap_acts_once_and_other_taps_keep_their_order(casey):
    before = casey.heard
    casey.run("Promise.all(['A', 'A', 'B'].map((name) => client.send('casey', 'rename', name)))")
    assert (casey.name, casey.heard - before) == ("B", 2)


def test_a_tap_after_a_refused_one_is_dropped(casey):
    replies = casey.run("Promise.all([client.send('casey', 'fly'), client.send('casey', 'leave')])")
    assert [reply["reason"] for reply in replies] == ["no-game", "no-game"]
    assert casey.name


def test_a_tap_whose_answer_is_lost_acts_once(casey, host):
    before, casey.wire.losing = casey.heard, True
    casey.run("void (window.answer = client.send('casey', 'rename', 'Once'))")
    host.until(f"{MY_NAME} == 'Once'")
    casey.wire.losing = False
    assert "reason" not in casey.run("answer")
    casey.until(f"{MY_NAME} == 'Once'")
    assert casey.heard - before == 1


def test_a_phone_that_wakes_on_a_dead_socket_connects_anew_at_once(casey):
    dead = casey.wire.socket
    casey.wire.dead.add(dead)
    casey.run("void client.send('casey', 'rename', 'Asleep')")
    # With no timers, only waking can bring the phone back.
    casey.run("for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id)")
    casey.run(WAKE)
    casey.until(f"{MY_NAME} == 'Asleep'")
    assert casey.wire.socket is not dead


def test_an_old_or_altered_view_is_ignored_even_after_a_reload(casey):
    old = list(casey.wire.views)
    casey.run("client.send('casey', 'rename', 'New')")
    altered = casey.wire.views[-1][:-1] + bytes([casey.wire.views[-1][-1] ^ 1])

    casey.wire.forged = [*old, altered]
    casey.page.reload()
    casey.run(
        f"""window.client = new net.Client(); window.names = new Set();
        void client.subscribe((state) => names.add({MY_NAME}))"""
    )
    casey.until("state.seats.casey")
    casey.run("client.send('casey', 'rename', 'Newest')")
    assert casey.run("[...names].filter(Boolean)") == ["New", "Newest"]
    casey.wire.forged = []


def test_a_shared_phone_holds_several_seats_and_loses_one_that_is_handed_over(casey, host):
    casey.run("client.join('ruth', 'Lill', true)")
    casey.until("state.seats.ruth && state.seats.casey")
    host.run("client.send('host', 'hand-over', 'ruth')")
    casey.until("!state.seats.ruth && state.seats.casey")


def test_a_phone_finds_its_seat_after_the_daemon_restarts(casey, daemon):
    daemon.stop()
    casey.until("!state.online && state.seats.casey")
    daemon.start()
    casey.until("state.online")
    assert "reason" not in casey.run("client.send('casey', 'rename', 'Back')")
    assert casey.name == "Back"
