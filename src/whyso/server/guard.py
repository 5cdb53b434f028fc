"""Who may talk to the server, and what a browser may do with its replies."""

import ipaddress
import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from whyso.errors import InputError
from whyso.server.replies import error_reply

_PUBLIC = re.compile(r"/|/openapi\.json|/assets/[\w.]+")
"""The empty page and its files, which say nothing of the library."""
_TOKEN = re.compile(r"[\w.~+/=-]{16,}", re.ASCII)
_HOST = re.compile(r"(?:\[(?P<six>[\da-f:]+)\]|(?P<name>[\w.-]+))(?::\d+)?")
_HEADERS = {
    # An audit's report is shown in a frame, which inherits this policy and holds its own styles.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-src blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def token_for(address: str, given: str | None) -> str | None:
    """The token that a server at this address asks for. Only on loopback may there be none."""
    if given and not _TOKEN.fullmatch(given):
        raise InputError("WHYSO_TOKEN is not usable. Give 16 or more letters and digits, or unset it to have one made.")
    return given or (None if is_loopback(address) else secrets.token_urlsafe(24))


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope), bool(_PUBLIC.fullmatch(scope["path"])))
        return await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, public: bool) -> ASGIApp | None:
        host = headers.get("host", "").lower()
        named = _HOST.fullmatch(host)
        # Another site can point its own name at this machine, and its pages would then count as ours.
        # They would still lack the token, so with a token the server may go by any name.
        if not named or not (self._token or is_loopback(named["six"] or named["name"])):
            return error_reply(403, "The Host header is not this machine. Use localhost, or set WHYSO_TOKEN.")
        foreign = headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}")
        # An image or a link on another site sends no Origin.
        if foreign or (not public and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            return error_reply(403, "Pages of other sites may not use this server.")
        scheme, _, offered = headers.get("authorization", "").partition(" ")
        if public or not self._token:
            return None
        if scheme.lower() == "bearer" and secrets.compare_digest(offered.strip().encode(), self._token.encode()):
            return None
        message = (
            "The token is missing or wrong. Open the link that `whyso serve` printed, or send it as a bearer token."
        )
        return error_reply(401, message, {"WWW-Authenticate": "Bearer"})
