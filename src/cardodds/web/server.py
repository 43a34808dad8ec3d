"""Listening on a port, and running the app there."""

import errno
import html
import ipaddress
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from cardodds import limits
from cardodds.errors import CardOddsError, quoted
from cardodds.web.app import create_app
from cardodds.web.engine import Engine

# Set aside for documentation, so it belongs to nobody. It serves to ask for the default route.
_ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}
_OPENING_PAGE = """\
<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={link}">
<title>cardodds</title>
<a href="{link}">Open cardodds</a>
"""


@dataclass(frozen=True)
class Server:
    listener: socket.socket
    host: str  # as other devices reach it
    open_analyses: bool  # whether only the stored games need the token
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)

    @property
    def address(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.listener.getsockname()[1]}/"

    @property
    def link(self) -> str:
        return f"{self.address}?token={self.token}"

    @contextmanager
    def opening_page(self) -> Iterator[str]:
        """A file that leads to the link, which other users could read in a browser's arguments."""
        # Ubuntu's browsers are snaps, and can open files only in the home folder.
        home = Path.home()
        within = home if (home / "snap").is_dir() else None
        with TemporaryDirectory(prefix="cardodds-", dir=within) as owners_only:
            page = Path(owners_only, "cardodds.html")
            page.write_text(_OPENING_PAGE.format(link=html.escape(self.link)), "utf-8")
            yield page.as_uri()

    def run(self) -> None:
        engine = Engine()
        engine.warm()
        config = uvicorn.Config(
            create_app([self.host], self.token, open_analyses=self.open_analyses, engine=engine),
            log_level="error",
            access_log=False,  # an address may hold the token
            proxy_headers=False,
            server_header=False,
            ws="none",
            http="h11",
            h11_max_incomplete_event_size=limits.WEB_ADDRESS,
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(config).run([self.listener])


def listen(host: str, port: int, token: bool = False) -> Server:
    """Take the port. With `token`, or anywhere but on loopback, every request needs the token."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        listener = socket.create_server(address, family=family, backlog=512)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CardOddsError(
                f"Port {port} is in use, perhaps by cardodds itself: "
                "stop that program, or choose another --port.",
                "port",
            ) from None
        raise CardOddsError(
            f"Can't listen on {quoted(host)}, port {port}: {error}.", "host"
        ) from None
    # Uvicorn writes headers and body apart, and the body must not wait for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound = ipaddress.ip_address(listener.getsockname()[0])
    return Server(
        listener,
        _network_address(family) if bound.is_unspecified else host,
        open_analyses=bound.is_loopback and not token,
    )


def _network_address(family: socket.AddressFamily) -> str:
    """This machine's address on the local network. Choosing a route sends nothing."""
    with socket.socket(family, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((_ELSEWHERE[family], 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
