"""No request's body, to any route that takes one, is a fault of the daemon's own."""

import asyncio
import json
from http.client import HTTPConnection

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from controller.server import limits
from tests.daemon.visitors import visiting
from tests.daemon.whole import whole_daemon
from tests.daemons import PATIENCE

TAKERS = (
    "controller.daemon.",
    "controller.server.http.",
    "controller.config.gamedata.",
    "controller.enrol",
)
KNOWN = "casey ruth attic net confirm finders-creepers spokjagarna map 1 -1 ../x \0 \ud800"
WORDS = st.sampled_from(KNOWN.split()) | st.text(max_size=8)
JSON = WORDS | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


def bodies():
    """Mostly with the fields of some request, so that they get past the first check."""
    kinds = [kind for kind in Struct.__subclasses__() if kind.__module__.startswith(TAKERS)]
    shapes = sorted({kind.__struct_fields__ for kind in kinds})
    shaped = st.sampled_from(shapes).flatmap(
        lambda fields: st.fixed_dictionaries({}, optional=dict.fromkeys(fields, JSON))
    )
    odd = st.binary(max_size=40) | st.sampled_from([b"[" * 9000, b'{"x":' * 3000, b"PK\3\4"])
    return st.one_of(shaped, JSON).map(lambda value: json.dumps(value).encode()) | odd


@pytest.mark.parametrize("is_playing", [False, True])
async def test_any_body_gets_an_answer_and_the_game_goes_on(tmp_path, monkeypatch, is_playing):
    monkeypatch.setattr(limits, "JOINS", limits.Rate(10_000, 1))
    monkeypatch.setattr("controller.server.http.auth.PRESS_SECONDS", 0)
    async with whole_daemon(tmp_path) as (daemon, address), visiting(address) as visitor:
        if is_playing:
            await visitor.begin()
        routes = [
            (route.method, route.resource.canonical.replace("{", "").replace("}", ""))
            for route in daemon.phones._server.router.routes()
            if route.method not in ("GET", "HEAD")
        ]
        assert ("POST", "/api/join") in routes
        port = daemon.phones.port

        @settings(max_examples=50)
        @given(bodies())
        def fuzz(body):
            for method, path in routes:
                connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
                connection.request(
                    method, path, body, {"Authorization": f"Bearer {address.host_key}"}
                )
                response = connection.getresponse()
                status, answer = response.status, response.read()
                connection.close()
                assert status == 200 or json.loads(answer)["message"], path
                assert status < 500, path

        await asyncio.to_thread(fuzz)
        await visitor.until(lambda view: view["stage"] == ("playing" if is_playing else "lobby"))
