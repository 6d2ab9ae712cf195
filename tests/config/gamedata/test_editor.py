"""The routes, on a real daemon."""

import json

from controller.config.gamedata import limits
from controller.rules.catalogue import default_data
from tests.config.gamedata.builders import (
    CORNERS,
    GAME,
    ask,
    encoded,
    photo_of_a_board,
    sample,
    zipped,
)

TILES = {"tiles": {**default_data(GAME)["tiles"], "holy": 5}}


def edition(daemon):
    return json.loads(daemon.get("/api/edition")[1])


def test_the_host_alone_changes_the_box_and_it_lasts(start_daemon):
    daemon = start_daemon("--sim", "--game", GAME)
    folder = daemon.data_dir / "games" / GAME
    assert ask(daemon, "PUT", "data", TILES, key="guest")[0] == 401
    assert ask(daemon, "PUT", "data", b"[" * 100_000)[0] == 400
    assert ask(daemon, "POST", "zip", length=limits.PACK_BYTES + 1)[0] == 413
    assert not folder.exists()

    folder.parent.mkdir(exist_ok=True)
    folder.write_text("In the way")
    status, answer = ask(daemon, "PUT", "data", TILES)
    assert (status, b"Cannot write to" in answer) == (400, True)
    folder.unlink()

    assert ask(daemon, "PUT", "data", TILES)[0] == 200
    escaping = {f"/tmp/{name}": content for name, content in sample().items()} | {"../../a": b""}
    assert ask(daemon, "POST", "zip?name=../../Ours", zipped(escaping))[0] == 200
    (kept,) = daemon.data_dir.parent.rglob("*.zip")
    assert kept.parent == folder / "packs"
    corners = json.dumps(CORNERS, separators=(",", ":"))
    assert ask(daemon, "PUT", f"photo?corners={corners}", encoded(photo_of_a_board()))[0] == 200
    before = edition(daemon)
    assert before["board"]["pieces"]["holy"] == 5
    picture = before["data"]["monsters"]["monsters"][-1]["picture"]
    assert daemon.get(f"/api/pictures/{GAME}/{picture}")[1][8:12] == b"WEBP"
    for name in ("..%2Fphoto.jpg", "photo.jpg", "none.svg"):
        assert daemon.get(f"/api/pictures/{GAME}/{name}")[0] == 404

    daemon.stop()
    assert edition(daemon.start()) == before
    assert ask(daemon, "GET", "photo")[0] == 200
