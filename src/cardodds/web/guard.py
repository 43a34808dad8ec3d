"""What every request must pass before the app sees it, and the headers on every response."""

import re
import secrets
from collections.abc import Collection
from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardodds import limits

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, browsers would send our own forms with an Origin of null.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_OWNER = "cardodds.owner"
_MONTH = 30 * 24 * 3600  # so that the cookie outlasts a restart of the browser
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?", re.ASCII)


class Guard:
    """`names` are what this machine is called, besides the address that a request arrives at.

    Every request needs the `token`, if there is one, or with `open_analyses` only those that
    reach `require_owner`.
    """

    def __init__(
        self,
        app: ASGIApp,
        names: Collection[str] = (),
        token: str | None = None,
        *,
        open_analyses: bool = False,
    ) -> None:
        self.app, self.token, self.open_analyses = app, token, open_analyses
        self.names = {*LOOPBACK_NAMES, *map(str.lower, names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Files may be kept and checked. Pages may not, so Back shows a game as it stands.
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope, receive)
        try:
            self._check_host(request)
            _check_site(request)
            respond = self._admit(request) or self.app
            receive = await _bounded_body(request)
        except HTTPException as refusal:
            respond = (
                JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
                if is_api(request)
                else PlainTextResponse(refusal.detail, refusal.status_code, refusal.headers)
            )
        except ClientDisconnect:
            return None
        return await respond(scope, receive, send_with_headers)

    def _check_host(self, request: Request) -> None:
        """Another site's name could be made to resolve to this machine."""
        host = _HOST.fullmatch(", ".join(request.headers.getlist("host")).lower())
        if not host or (host[1] or host[2]) not in {*self.names, _arrival(request)[0]}:
            raise HTTPException(400, "cardodds answers only at the address that it printed.")

    def _admit(self, request: Request) -> Response | None:
        """Check the token. One in a link moves to a cookie, out of the address bar and history."""
        if self.token is None:
            request.scope[_OWNER] = True
            return None
        # Cookies ignore ports, so two servers on one machine need a name each.
        cookie = f"cardodds-{_arrival(request)[1]}"
        linked = request.query_params.get("token", "")
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        offered = (linked, bearer, request.cookies.get(cookie, ""))
        owner = any(secrets.compare_digest(each.encode(), self.token.encode()) for each in offered)
        request.scope[_OWNER] = owner
        if not self.open_analyses:
            require_owner(request)
        if not linked:
            return None
        rest = urlencode(
            [pair for pair in request.query_params.multi_items() if pair[0] != "token"]
        )
        if is_api(request) or request.method != "GET":
            request.scope["query_string"] = rest.encode()
            return None
        address = local(quote(request.scope["path"]) + (f"?{rest}" if rest else ""))
        redirect = RedirectResponse(address, 303)
        if owner:
            redirect.set_cookie(cookie, self.token, _MONTH, httponly=True, samesite="lax")
        return redirect


def require_owner(request: Request) -> None:
    """Refuse a request that came without the token."""
    if not request.scope.get(_OWNER):
        raise HTTPException(
            401,
            "Your games are private. To see them, open the link with a token in it that "
            "cardodds serve printed in the terminal, or scan its QR code if there is one.",
            {"WWW-Authenticate": "Bearer"},
        )


def is_api(request: Request) -> bool:
    return str(request.scope["path"]).startswith("/api/")


def local(address: str) -> str:
    """An address that is sure to stay on this server.

    >>> local("//example.org/"), local("/play?hint=1")
    ('/', '/play?hint=1')
    """
    return address if re.fullmatch(r"/(?![/\\])[!-~]*", address) else "/"


def _arrival(request: Request) -> tuple[str, int]:
    """This machine's end of the connection."""
    return request.scope.get("server") or ("", 0)


def _check_site(request: Request) -> None:
    """Another site may link to a page, and do nothing else."""
    headers = request.headers
    own = f"{request.scope['scheme']}://{headers['host']}".lower()
    foreign = (
        headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        or headers.get("origin", own).lower() != own
    )
    link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    if foreign and (is_api(request) or not link):
        raise HTTPException(403, "cardodds takes no requests from other sites.")


async def _bounded_body(request: Request) -> Receive:
    """Read the body now, since a chunked one states no length, and hand it on whole."""
    too_large = HTTPException(413, f"A request may carry at most {limits.WEB_BODY:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limits.WEB_BODY:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.WEB_BODY:
            raise too_large
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive
