"""WebSocket handling for `/mqtt` and `/feed`: a limit on open sockets, and a task each way."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import structlog
from aiohttp import WSCloseCode, web

from controller.rules.errors import BadInput, Refused
from controller.server import limits
from controller.server.mqtt.packets import ProtocolViolation

log = structlog.get_logger()

Pump = Callable[[], Coroutine[Any, Any, None]]


class WebSockets:
    def __init__(self, most: int, *protocols: str) -> None:
        self._most = most
        self._protocols = protocols
        self._open: dict[web.WebSocketResponse, web.Request] = {}

    @contextmanager
    def reserve(self, request: web.Request) -> Iterator[web.WebSocketResponse]:
        socket = web.WebSocketResponse(
            timeout=1, protocols=self._protocols, compress=False, max_msg_size=limits.BODY_BYTES
        )
        if not socket.can_prepare(request):
            raise BadInput(f"{request.path} is a WebSocket. Connect to it with ws:// or wss://.")
        if len(self._open) >= self._most:
            raise Refused("crowded")
        self._open[socket] = request
        try:
            yield socket
        finally:
            del self._open[socket]

    async def run(self, request: web.Request, socket: web.WebSocketResponse, *pumps: Pump) -> None:
        """Run the pumps until one stops. A peer that broke a rule is told why at closing."""
        code, reason = WSCloseCode.OK, ""
        try:
            await socket.prepare(request)
            async with asyncio.TaskGroup() as group:
                for pump in pumps:
                    group.create_task(pump())
        except* ProtocolViolation as violations:
            code, reason = WSCloseCode.POLICY_VIOLATION, str(violations.exceptions[0])
            log.debug(f"Dropped {request.remote} from {request.path}: {reason}")
        except* OSError:
            pass
        with suppress(OSError, RuntimeError):
            async with asyncio.timeout(1):
                await socket.close(code=code, message=reason.encode())
        _abort(request)

    def close(self) -> None:
        for request in self._open.values():
            _abort(request)


def _abort(request: web.Request) -> None:
    """Abort, since a normal close waits for a stalled peer to read what is unsent."""
    if request.transport:
        request.transport.abort()
