"""Opens a port, or says in one line why not."""

import errno
import socket

from controller.rules.errors import BadInput


def listen(host: str, port: int, flag: str) -> socket.socket:
    """`flag` is the option that picks another port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns Nagle's algorithm off only for a socket that names its protocol.
    sock = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        sock.bind((host, port))
        sock.listen(128)
    except (OSError, TypeError) as error:
        sock.close()
        raise BadInput(_explain(error, host, port, flag)) from error
    sock.setblocking(False)
    return sock


def _explain(error: Exception, host: str, port: int, flag: str) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return f"Port {port} is in use. Stop what is using it, or pick another with {flag}."
        case errno.EACCES:
            return f"This user may not open port {port}. Pick one above 1023 with {flag}."
        case _:
            return f"Cannot listen on '{host}'. Give --host an address that this machine has."
