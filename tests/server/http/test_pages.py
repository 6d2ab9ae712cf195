"""Files, texts, the board, the QR code, the links and the feed."""

import asyncio
import os
import socket
from types import SimpleNamespace

import pytest

from controller.server.http import pages
from controller.server.http.links import links
from controller.server.settings import ServerSettings
from controller.texts import catalogue


@pytest.fixture
def static(tmp_path, monkeypatch):
    folder = tmp_path / "static"
    folder.mkdir()
    monkeypatch.setattr(pages, "STATIC", folder)
    return folder


async def test_a_page_is_compressed_and_revalidated(house, static):
    (static / "index.html").write_text("boo " * 1000)
    async with house.http.get("/") as first:
        assert await first.text() == "boo " * 1000
        assert first.content_length < 100
        assert first.content_type == "text/html"
    again = {"If-None-Match": first.headers["ETag"]}
    async with house.http.get("/", headers=again) as second:
        assert second.status == 304

    (static / "index.html").write_text("new")
    os.utime(static / "index.html", (1, 1))
    async with house.http.get("/", headers={**again, "Accept-Encoding": "identity"}) as third:
        assert (await third.text(), third.content_length) == ("new", 3)


async def test_only_a_hashed_part_is_cached_for_good(house, static):
    for name, caching in (("part-A1.js", "immutable"), ("phone.js", "no-cache")):
        (static / name).write_text("0")
        async with house.http.get(f"/static/{name}") as response:
            assert caching in response.headers["Cache-Control"]
            assert response.content_type.endswith("javascript")


async def test_nothing_outside_the_folder_is_served(house, static):
    (static.parent / "other.json").write_text("{}")
    for name in ("..%2Fother.json", "missing.js", "a%00.js"):
        assert (await house.call("GET", f"/static/{name}"))[0] == 404


async def test_unbuilt_pages_say_how_to_build_them(house, static):
    async with house.http.get("/table") as response:
        assert (response.status, "make run" in await response.text()) == (503, True)


async def test_texts_and_the_board_follow_the_game(house):
    host = await house.host()
    first = (await house.call("GET", "/api/edition"))[1]
    await host.tap("game", "spokjagarna")
    second = (await house.call("GET", "/api/edition"))[1]
    assert (first["game"], second["game"]) == ("finders-creepers", "spokjagarna")
    assert second["edition"] == host.letter["public"]["edition"]
    assert await house.call("GET", "/api/texts/sv") == (200, catalogue("spokjagarna", "sv"))
    for path in ("/api/texts/xx", "/api/texts/en?game=chess"):
        assert (await house.call("GET", path))[0] == 404


async def test_a_games_art_and_page_module_are_served_and_its_source_is_not(house):
    assets = (await house.call("GET", "/api/games/spokjagarna"))[1]
    assert {"agda", "logo"} <= assets["pictures"].keys()
    assert assets["colours"]["red"] == "#ff3b3b"
    async with house.http.get(assets["script"]) as response:
        assert (response.status, response.content_type.endswith("javascript")) == (200, True)
    for path in ("api/games/chess", "games/chess/page.js", "games/spokjagarna/..%2Findex.tsx"):
        assert (await house.call("GET", f"/{path}"))[0] == 404


async def test_the_languages_are_listed_by_their_own_names(house):
    assert await house.call("GET", "/api/languages") == (200, {"en": "English", "sv": "Svenska"})


async def test_the_qr_code_is_of_the_link_to_join(house):
    import segno

    async with house.http.get("/qr.svg") as response:
        assert response.content_type == "image/svg+xml"
        drawn = await response.text()
    expected = segno.make_qr(house.url + "/").svg_inline()
    assert expected.rpartition(' d="')[2] in drawn


@pytest.mark.parametrize(
    ("settings", "join", "short"),
    [
        ({}, "http://192.168.1.20:8013/", "http://haunt.local:8013/"),
        ({"port": 80}, "http://192.168.1.20/", "http://haunt.local/"),
        ({"https": True, "port": 443}, "https://192.168.1.20/", "https://haunt.local/"),
        ({"host": "::1"}, "http://[::1]:8013/", None),
        ({"address": "table.lan"}, "http://table.lan:8013/", None),
        ({"address": "table.lan:81"}, "http://table.lan:81/", None),
        ({"address": "https://table.example/"}, "https://table.example/", None),
    ],
)
def test_the_links(monkeypatch, settings, join, short):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.1.1",
        "wlan0": "192.168.1.20",
    }
    interfaces = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in found.items()
    }
    monkeypatch.setattr("psutil.net_if_addrs", lambda: interfaces)
    monkeypatch.setattr("socket.gethostname", lambda: "Haunt")
    chosen = ServerSettings(**settings)
    made = links(chosen, chosen.port, "key")
    assert made == (join, f"{join}table#host=key", f"{join}#host=key", short or join)


async def test_the_feed_gives_all_at_first_and_then_what_has_changed(house):
    house.phones.show("leds", {"attic": "red"})
    async with house.http.ws_connect("/feed") as feed:
        first = await feed.receive_json()
        assert (first["view"]["stage"], first["panels"]) == ("lobby", {"leds": {"attic": "red"}})
        house.phones.show("leds", {"attic": "red"})
        for number in range(100):
            house.phones.show("pieces", number)
        assert await feed.receive_json() == {"panels": {"pieces": 99}}
        await feed.send_str("?")
        assert await feed.receive_json() == {}


async def test_the_broker_cannot_forge_the_feed(house):
    bystander = await house.bystander()
    async with house.http.ws_connect("/feed") as feed:
        await feed.receive_json()
        await bystander.publish(house.root + "state", b'{"stage": "over"}', retain=True)
        await bystander.ping()
        await house.call("POST", "/api/join", json={"seat": "casey"})
        view = (await asyncio.wait_for(feed.receive_json(), 60))["view"]
    assert (view["stage"], len(view["players"])) == ("lobby", 1)
