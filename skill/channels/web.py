"""Serving the one page. On loopback it is open to this machine; anywhere else it needs a secret link."""

import gzip
import re
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

from skill.errors import HablaError

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


class PageServer(ThreadingHTTPServer):
    def __init__(self, host: str, port: int, page: Callable[[], bytes]) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.page = page
        self.secret = "" if is_loopback(host) else secrets.token_urlsafe(24)
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            raise HablaError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
        name = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        self.link = f"http://{name}:{self.server_port}/{self.secret}"


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 30

    def do_GET(self) -> None:
        secret, path = self.server.secret, self.path.partition("?")[0]
        host = re.sub(r":\d+$", "", self.headers.get("Host", ""))
        # Any website can point a name of its own at 127.0.0.1, so without a secret the name must be loopback's own.
        if not secrets.compare_digest(path.encode(), f"/{secret}".encode()) or not (secret or is_loopback(host)):
            self._answer(HTTPStatus.NOT_FOUND, "text/plain", b"Not found.\n")
            return
        try:
            self._answer(HTTPStatus.OK, "text/html", self.server.page())
        except HablaError as error:
            self._answer(HTTPStatus.INTERNAL_SERVER_ERROR, "text/plain", str(error).encode())

    def _answer(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        headers = _HEADERS | {"Content-Type": f"{kind}; charset=utf-8"}
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=1), "gzip"
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Silent, because the path is the secret."""
