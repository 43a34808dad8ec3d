"""The web app as its users meet it: a real server on loopback, and Chromium where there is one."""

import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode, urljoin, urlsplit

from benchmarks.timing import CARDODDS, Row
from cardodds.cards import PACK, RANKS

CLIENTS, LOAD_SECONDS = 50, 60
QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
# From the sixth tap until the frame after the answer is in the page.
SIXTH_TAP = """(card) => new Promise((done) => {
  const start = performance.now();
  const painted = () => setTimeout(() => done(performance.now() - start));
  document.addEventListener("drawn", () => requestAnimationFrame(painted), { once: true });
  document.querySelector(`.key[value="${card}"]`).click();
})"""


def cards(number: int) -> str:
    return "+".join(map(str, random.sample(PACK, number)))


def seat() -> str:
    return random.choice(("dealer=true", "dealer=false"))


def score() -> str:
    return f"score={random.randrange(121)}-{random.randrange(121)}"


# Every question is new, so no answer comes from a cache.
QUESTIONS: dict[str, Callable[[], str]] = {
    "discard": lambda: f"/cribbage/discard?cards={cards(6)}&{seat()}",
    "discard at a score": lambda: f"/cribbage/discard?cards={cards(6)}&{seat()}&{score()}",
    "score": lambda: "/cribbage/score?cut=" + cards(5).replace("+", "&cards=", 1),
    "peg, the lead": lambda: f"/cribbage/peg?kept={cards(4)}&dealer=false",
    "board": lambda: f"/cribbage/board?{score()}&{seat()}",
    "best-card": lambda: f"/best-card?card={cards(1)}&players=5&hand-size=3",
    "acey-deucey odds": lambda: f"/acey-deucey/odds?cards={cards(2)}&pot=10&bankroll=20",
    "acey-deucey track": lambda: f"/acey-deucey/track?events={'+'.join(random.sample(RANKS, 2))}",
}


class Client(HTTPConnection):
    def __init__(self, link: str) -> None:
        parts = urlsplit(link)
        super().__init__(parts.netloc, timeout=300)
        self.owner = {"Authorization": f"Bearer {parts.query.removeprefix('token=')}"}

    def visit(self, address: str, form: dict[str, object] | None = None) -> str:
        """The page, after any redirect."""
        as_the_page_does = {"Content-Type": "application/x-www-form-urlencoded", "X-Live": "1"}
        if form is None:
            self.request("GET", address, headers=self.owner)
        else:
            self.request(
                "POST", address, urlencode(form, doseq=True), as_the_page_does | self.owner
            )
        response = self.getresponse()
        text = response.read().decode()
        if response.status == 303:
            return self.visit(response.headers["Location"])
        if response.status != 200:
            raise HTTPException(f"{response.status} for {address}")
        if 'class="error" id="choice-error" data-announce' in text:
            raise HTTPException(f"A move was refused at {address}")
        return text

    def timed(self, address: str, form: dict[str, object] | None = None) -> tuple[float, str]:
        start = time.perf_counter()
        text = self.visit(address, form)
        return (time.perf_counter() - start) * 1e3, text

    def game(self) -> Iterator[float]:
        """The milliseconds that each move against `expert` takes, with the reply and the page."""
        page = self.visit("/play", {"opponent": "expert"})
        while (phase := re.findall(r'id="moves" data-key="(\w+)"', page)[0]) != "over":
            legal = re.findall(r'name="choice" value="(\w+)"(?! disabled)', page)
            (address,) = re.findall(r'action="(/play/\d+)"', page)
            (number,) = re.findall(r'name="move" value="(\d+)"', page)
            choice = random.sample(legal, {"discard": 2, "peg": 1, "next": 0}[phase])
            took, page = self.timed(address, {"move": number, "choice": choice})
            yield took


@contextmanager
def serving() -> Iterator[tuple[str, int]]:
    """The server's link and process, with stored games of its own."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"CARDODDS_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        words = [CARDODDS, "serve", "--port", "0", "--no-browser"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                yield (
                    next(line for line in server.stdout if "token=" in line).split()[-1],
                    server.pid,
                )
            finally:
                server.terminate()


def rows() -> Iterator[Row]:
    random.seed(1)
    with serving() as (link, process), closing(Client(link)) as client:
        while "data-poll" in client.visit("/play"):
            pass  # the engine is compiling
        yield from analyses(client)
        yield from moves(client)
        yield from sixth_card(link)
        yield from load(link, process)
    yield start_up()


def at_most(what: str, times: list[float], target: float | None) -> Row:
    slow = f"95% within {quantiles(times, n=20)[-1]:.1f} ms"
    return Row(what, slow, median(times), "ms at the median", target, lower_is_better=True)


def start_up() -> Row:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        with serving() as (link, _), closing(Client(link)) as client:
            client.visit("/")
            times.append(time.perf_counter() - start)
    slowest = f"at worst {max(times):.2f} s"
    return Row("from the serve command to its first page", slowest, median(times), "s", 2, True)


def analyses(client: Client) -> Iterator[Row]:
    for prefix, kind in (("", "page"), ("/api", "API request")):
        times = {
            name: [client.timed(prefix + question())[0] for _ in range(200)]
            for name, question in QUESTIONS.items()
        }
        together = [took for each in times.values() for took in each]
        yield at_most(f"an analysis {kind}, of {len(times)} kinds in equal parts", together, 10)
        for name in ("discard", "discard at a score", "peg, the lead"):
            yield at_most(f"the {kind} for {name}", times[name], 10)


def moves(client: Client) -> Iterator[Row]:
    yield at_most("a move against expert", [took for _ in range(5) for took in client.game()], 100)


def sixth_card(link: str) -> Iterator[Row]:
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which(os.environ.get("CHROMIUM", "chromium"))):
        yield Row("from the sixth card to its answer", "not measured: no Chromium", 0, "runs")
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        tab, times = browser.new_page(viewport={"width": 360, "height": 740}), []
        for _ in range(30):
            five, _, sixth = cards(6).rpartition("+")
            tab.goto(urljoin(link, f"/cribbage/discard?cards={five}"))
            tab.wait_for_timeout(300)  # as a hand would
            times.append(tab.evaluate(SIXTH_TAP, sixth))
            assert tab.inner_text(".verdict").startswith("Throw")
    yield at_most("from the sixth card to its answer, in Chromium", times, 100)


def load(link: str, process: int) -> Iterator[Row]:
    """Clients that never pause: one in ten plays games, and one asks for charts."""
    end = time.monotonic() + LOAD_SECONDS

    def requests(client: Client, number: int) -> Iterator[object]:
        while True:
            if number % 10 == 1:
                yield from client.game()
            elif number == 0:
                yield client.visit(f"/charts{QUESTIONS['discard']()}&chart=cuts")
            else:
                question = random.choice([*QUESTIONS.values()])
                yield client.visit(random.choice(("", "/api")) + question())

    def work(number: int) -> tuple[int, int]:
        answered = errors = 0
        while time.monotonic() < end:
            try:
                with closing(Client(link)) as client:
                    for _ in requests(client, number):
                        answered += 1
                        if time.monotonic() > end:
                            break
            except HTTPException, OSError:
                errors += 1
        return answered, errors

    with ThreadPoolExecutor(CLIENTS) as pool:
        counts = pool.map(work, range(CLIENTS))
        time.sleep(LOAD_SECONDS / 3)
        early = megabytes(process)
        time.sleep(LOAD_SECONDS * 2 / 3 - 1)
        late = megabytes(process)
        answered, errors = map(sum, zip(*counts, strict=True))
    what = f"{CLIENTS} clients at once for {LOAD_SECONDS} s"
    yield Row(what, f"{answered:,} answers", errors, "errors", 0, lower_is_better=True)
    yield Row(
        "the server's memory at the end of that",
        f"{late:.0f} MB",
        late / early,
        f"times that after {LOAD_SECONDS // 3} s",
        1.05,
        lower_is_better=True,
    )


def megabytes(process: int) -> float:
    pages = int(Path("/proc", str(process), "statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
