"""The built pages and what they load, each compressed once and then revalidated by its tag."""

import gzip
import hashlib
import io
import mimetypes
import re
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import NamedTuple

from aiohttp import web
from msgspec.json import encode

from controller.rules.catalogue import boxes
from controller.rules.errors import Refused
from controller.server.limits import Clock
from controller.server.messages import Edition
from controller.table.core import Table
from controller.texts import LANGUAGES, catalogue

STATIC = Path(__file__).parents[2] / "web" / "static"
JSON = "application/json"


class _CompressedFile(NamedTuple):
    version: Hashable
    gzipped: bytes
    tag: str


class Pages:
    def __init__(self, table: Table, join_link: Callable[[], str], clock: Clock) -> None:
        self._table = table
        self._join_link = join_link
        self._clock = clock
        self._packed: dict[str, _CompressedFile] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._phone),
            web.get("/table", self._shared),
            web.get("/static/{name}", self._static),
            web.get("/qr.svg", self._qr),
            web.get("/api/edition", self._edition),
            web.get("/api/texts/{language}", self._texts),
        ]

    async def _phone(self, request: web.Request) -> web.Response:
        return self._page(request, "index.html")

    async def _shared(self, request: web.Request) -> web.Response:
        return self._page(request, "table.html")

    async def _static(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if not re.fullmatch(r"[\w-]{1,80}\.\w{1,20}", name, re.ASCII):
            raise Refused("not-found")
        response = self._file(request, name)
        if name.startswith("part-"):
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response

    async def _qr(self, request: web.Request) -> web.Response:
        link = self._join_link()
        return self._send(request, "qr", link, "image/svg+xml", lambda: _draw_qr(link))

    async def _edition(self, request: web.Request) -> web.Response:
        table = self._table
        view = table.public(self._clock())
        edition = Edition(view.edition, view.game, table.board, table.data)
        return self._send(request, "edition", view.edition, JSON, lambda: encode(edition))

    async def _texts(self, request: web.Request) -> web.Response:
        language = request.match_info["language"]
        game = request.query.get("game", self._table.game_id)
        if language not in LANGUAGES or game not in boxes():
            raise Refused("not-found")
        name = f"{game} {language}"
        return self._send(request, name, None, JSON, lambda: encode(catalogue(game, language)))

    def _page(self, request: web.Request, name: str) -> web.Response:
        if not (STATIC / name).is_file():
            return web.Response(status=503, text="The pages are not built. Run `make run`.\n")
        return self._file(request, name)

    def _file(self, request: web.Request, name: str) -> web.Response:
        path = STATIC / name
        if not path.is_file():
            raise Refused("not-found")
        kind = mimetypes.types_map.get(path.suffix, "application/octet-stream")
        return self._send(request, name, path.stat().st_mtime_ns, kind, path.read_bytes)

    def _send(
        self,
        request: web.Request,
        name: str,
        version: Hashable,
        content_type: str,
        make: Callable[[], bytes],
    ) -> web.Response:
        packed = self._packed.get(name)
        if packed is None or packed.version != version:
            body = make()
            tag = f'W/"{hashlib.sha256(body).hexdigest()[:20]}"'
            packed = self._packed[name] = _CompressedFile(version, gzip.compress(body, 6), tag)
        headers = {"ETag": packed.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == packed.tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = f"{content_type}; charset=utf-8"
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=gzip.decompress(packed.gzipped), headers=headers)
        return web.Response(body=packed.gzipped, headers={**headers, "Content-Encoding": "gzip"})


def _draw_qr(link: str) -> bytes:
    import segno

    svg = io.BytesIO()
    segno.make_qr(link).save(svg, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return svg.getvalue()
