import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.testclient import TestClient

from cardodds.coach import Coach
from cardodds.web.app import create_app
from tests.web.fingers import CLOCK

SIZES = {"phone": (360, 740), "desktop": (1280, 860)}
SMALL = {"short": (360, 560)}
QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


@pytest.fixture(scope="session")
def app():
    """The app in this process, kept running."""
    guarded = create_app()
    with TestClient(guarded):
        guarded.app.state.engine.warm()
        guarded.app.state.engine.ready.wait()
        yield guarded


@pytest.fixture
def coach(app):
    app.app.state.engine.coach = Coach()
    return app.app.state.engine.coach


@pytest.fixture
def client(app, coach):
    return TestClient(app, base_url="http://localhost:8121")


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    """`with serve(OPTIONS) as (process, link)` runs the command, on loopback."""

    @contextmanager
    def serving(*options):
        home = {"CARDODDS_HOME": str(tmp_path_factory.mktemp("home")), "PYTHONUTF8": "1"}
        words = [sys.executable, "-m", "cardodds", "serve", "--port", "0", "--no-browser", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(words, env=os.environ | home, **pipes) as process:
            try:
                yield process, next(line for line in process.stdout if "token=" in line).split()[-1]
            finally:
                process.send_signal(signal.SIGTERM)

    return serving


@pytest.fixture(scope="module")
def link(browser, app, serve):
    """`app` has compiled the engine by now, so the server has only to load it."""
    with serve() as (_, link):
        yield link


@pytest.fixture(scope="module")
def site(link):
    return link.partition("?")[0]


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        stop = pytest.fail if os.environ.get("CARDODDS_REQUIRE_BROWSER") else pytest.skip
        stop(
            "The browser tests did not run, since Chromium was not found: install it "
            "(apt install chromium), or set CHROMIUM to its path."
        )
    with sync_playwright() as playwright:
        expect.set_options(timeout=20_000)
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def open_tab(browser, site, link):
    """Opens browser tabs, and fails the test on a console error or a request to elsewhere."""
    faults, contexts = [], []

    def opened(size="phone", **options):
        viewport = dict(zip(("width", "height"), (SIZES | SMALL)[size], strict=True))
        contexts.append(browser.new_context(base_url=site, viewport=viewport, **options))
        contexts[-1].request.get(link)  # for its cookie
        contexts[-1].add_init_script(CLOCK)
        tab = contexts[-1].new_page()
        tab.on("console", lambda line: faults.append(f"{tab.url}: {line.text}"))
        tab.on("pageerror", lambda error: faults.append(f"{tab.url}: {error}"))
        tab.on("request", lambda sent: sent.url.startswith(site) or faults.append(sent.url))
        return tab

    yield opened
    for context in contexts:
        context.close()
    assert not [fault for fault in faults if "ERR_INTERNET_DISCONNECTED" not in fault]


@pytest.fixture(params=SIZES)
def tab(request, open_tab):
    return open_tab(request.param, color_scheme="dark" if request.param == "phone" else "light")
