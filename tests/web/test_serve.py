import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from unittest import mock

import httpx
import pytest
import segno
from playwright.sync_api import expect

from cardodds import limits
from cardodds.web import server


def test_it_serves_on_loopback_and_stops_cleanly(app, serve):
    with serve() as (process, link):
        assert link.startswith("http://127.0.0.1:")
        address = link.partition("?")[0]
        assert httpx.get(f"{address}history").status_code == 401
        assert httpx.get(f"{address}charts/cribbage/stats?chart=scores", timeout=60).is_success
        simulation = (
            f"api/simulations/best-card?card=K&players=5&hand-size=3&simulate={limits.WEB_DEALS}"
        )
        assert httpx.post(address + simulation, timeout=60).status_code == 202
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
        assert process.wait() == 0


def test_a_token_is_shown_as_a_link_and_a_code_and_never_logged(app, serve, capsys):
    with serve("--token") as (process, link), httpx.Client(timeout=60) as visitor:
        address, token = link.split("?token=")
        assert visitor.get(address).status_code == 401
        assert visitor.get(link, follow_redirects=True).url == address
        process.send_signal(signal.SIGINT)
        out, err = process.stdout.read(), process.stderr.read()
    segno.make_qr(link).terminal(compact=True, border=2)
    assert capsys.readouterr().out in out
    assert len(token) >= 22
    assert token not in out
    assert not err


@pytest.mark.skipif(sys.platform != "linux", reason="echo stands in for the browser")
@pytest.mark.parametrize("options", [[], ["--token"]])
def test_the_browser_is_let_in_by_a_file_that_only_its_owner_can_read(app, browser, options):
    words = [sys.executable, "-m", "cardodds", "serve", "--port", "0", *options]
    environment = os.environ | {"BROWSER": "echo opened %s", "PYTHONUTF8": "1"}
    with subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            opened = next(line for line in process.stdout if line.startswith("opened")).split()[-1]
            page = Path.from_uri(opened)
            assert page.parent.stat().st_mode & 0o077 == 0
            with browser.new_page() as tab:
                tab.goto(opened, wait_until="commit")
                tab.get_by_role("link", name="History").click()
                expect(tab.get_by_text("No games are stored yet.")).to_be_visible()
                assert tab.context.cookies()[0]["value"] not in opened + tab.url
        finally:
            process.terminate()
    assert not page.parent.exists()


def test_a_busy_port_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in cli(f"serve --port {port} --no-browser").refusal


@pytest.mark.parametrize("host", ["0.0.0.0", "192.0.2.7"])
def test_the_network_needs_a_token(monkeypatch, host):
    """With stand-ins for the sockets, so that the test opens nothing."""
    listener, probe = mock.Mock(), mock.MagicMock()
    listener.getsockname.return_value = host, 8121
    probe.__enter__.return_value.getsockname.return_value = "192.0.2.7", 1
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: listener)
    monkeypatch.setattr(socket, "socket", lambda *_: probe)
    first, second = server.listen(host, 8121), server.listen(host, 8121)
    assert first.link == f"http://192.0.2.7:8121/?token={first.token}"
    assert first.token != second.token
    assert not first.open_analyses
